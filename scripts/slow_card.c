/* Preloaded, this makes every sync take SLOW_CARD_MS longer. Like a card, it does one at a time. */
#define _GNU_SOURCE
#include <pthread.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static long long free_at;
static __thread int syncs;

int syncs_on_this_thread(void) { return syncs; }

static void wait_for_the_card(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    long long now = time.tv_sec * 1000000000LL + time.tv_nsec;
    pthread_mutex_lock(&lock);
    long long until = (free_at > now ? free_at : now) + atoll(getenv("SLOW_CARD_MS")) * 1000000;
    free_at = until;
    pthread_mutex_unlock(&lock);
    time = (struct timespec){until / 1000000000, until % 1000000000};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL)) {}
    syncs++;
}

int fsync(int file) { wait_for_the_card(); return syscall(SYS_fsync, file); }
int fdatasync(int file) { wait_for_the_card(); return syscall(SYS_fdatasync, file); }
