"""What comes out of the real mixer."""

import threading

import pygame
import pytest

from companion.devices.sound.mixer import Mixer
from companion.engine.events import Event
from tests.sound.listening import bursts, cue_samples, pitch_at_end, seconds, wait_until, write_tone


def summon(mood=0):
    return Event("meeseeks", "", "summon", mood)


def test_a_cue_comes_out_at_its_own_pitch_length_and_level(ear):
    (tone,) = bursts(ear.play("tone"))
    assert pitch_at_end(tone) == 900
    assert seconds([tone]) == pytest.approx(0.7, abs=0.01)
    assert max(tone) == pytest.approx(max(cue_samples("tone")[0]), rel=0.03)


@pytest.mark.parametrize("count", [0, 1, 3, 8])
def test_spawns_can_be_counted_after_the_roll(ear, count):
    assert len(bursts(ear.play("roll", *["spawn"] * count))) == 1 + count


def test_a_flood_of_cues_is_cut_short(ear):
    assert len(bursts(ear.play(*["spawn"] * 500))) == 12


def test_a_click_leaves_the_last_result_playing(ear):
    ear.show(*["spawn"] * 8)
    ear.show("click")
    assert len(bursts(ear.rest_from(0))) >= 8


def test_volume_follows_the_setting(ear):
    full, half, least = (max(ear.play("tone", volume=volume)) for volume in (100, 50, 1))
    assert half == pytest.approx(full / 4, rel=0.03)
    assert 0 < least < full / 100


@pytest.mark.parametrize("silence", [{"mute": True}, {"dimmed": True}, {"volume": 0}])
def test_the_device_is_closed_while_silent_and_plays_the_waking_cue(ear, silence):
    ear.show("time_up", events=[summon()], **silence)
    ear.catch_up()
    assert pygame.mixer.get_init() is None
    assert not any(ear.recording.read_bytes())

    ear.show("tone")
    assert seconds(bursts(ear.rest_from(0))) == pytest.approx(0.7, abs=0.01)


def test_the_device_stays_open_between_cues(ear):
    ear.play("tone")
    ear.play()
    ear.play("tone")
    # Each opening starts the recording afresh.
    assert len(bursts(ear.rest_from(0))) == 2


def test_a_summon_is_followed_by_a_shipped_line(ear):
    pop = seconds(bursts(ear.play("summon")))
    assert seconds(bursts(ear.play(events=[summon()]), gap=0.3)) > pop + 0.8


@pytest.fixture
def mood_tones(clips):
    for number, mood in enumerate(["eager", "worried", "desperate", "furious", "done"], 1):
        write_tone(clips / f"{mood}.wav", 500 * number)


@pytest.mark.parametrize("cue", ["summon", "anger"])
def test_the_line_has_the_events_mood(ear, mood_tones, cue):
    heard = [ear.play(events=[Event("", "", cue, mood)]) for mood in range(4)]
    assert [pitch_at_end(bursts(samples)[-1]) for samples in heard] == [500, 1000, 1500, 2000]


def test_only_a_summoned_meeseeks_says_goodbye(ear, mood_tones):
    def says_goodbye():
        return pitch_at_end(bursts(ear.play(events=[Event("", "", "success")]))[-1]) == 2500

    assert not says_goodbye()
    ear.play(events=[summon()])
    assert says_goodbye()
    assert not says_goodbye()


def test_undo_hushes_the_voice(ear, clips):
    write_tone(clips / "long.wav", seconds=10, rate=8000)
    ear.show(events=[summon()])
    ear.show("undo")
    assert seconds(bursts(ear.rest_from(0))) < 9


def test_a_clip_that_will_not_decode_is_named_once_and_another_plays(ear, clips):
    unknown_codec = bytearray(write_tone(clips / "eager odd.wav").read_bytes())
    unknown_codec[20:22] = b"\x99\x99"
    (clips / "eager odd.wav").write_bytes(unknown_codec)
    write_tone(clips / "worried.wav", 1500)
    for _ in range(2):
        assert pitch_at_end(bursts(ear.play(events=[summon()]))[-1]) == 1500
    (report,) = ear.reports()
    assert "eager odd.wav: it cannot be played" in report.problem


def test_bad_clips_are_reported_briefly_and_as_plain_text(ear, clips):
    for number in range(8):
        (clips / f"\x1b[2J{number}.wav").write_text("not sound")
    ear.play()
    (report,) = ear.reports()
    assert report.problem.isprintable()
    assert "[2J4.wav" in report.problem
    assert report.problem.endswith("Skipped 3 more.")


def test_show_does_not_wait_for_decoding(ear, monkeypatch):
    release, decode, threads = threading.Event(), Mixer.decode, set()

    def slow(mixer, source):
        threads.add(threading.current_thread())
        release.wait(30)
        return decode(mixer, source)

    monkeypatch.setattr(Mixer, "decode", slow)
    ear.show("tone")
    wait_until(lambda: threads)
    ear.show("click")
    assert threading.current_thread() not in threads
    release.set()
    assert bursts(ear.rest_from(0))


def test_it_reopens_after_another_part_quits_pygame(ear):
    ear.play("tone")
    pygame.quit()
    ear.show("spawn")
    assert len(bursts(ear.rest_from(0))) == 1


def test_closing_frees_the_device_and_the_thread(ear):
    ear.show("time_up")
    ear.speaker.close()
    wait_until(lambda: all(thread.name != "sound" for thread in threading.enumerate()))
    assert pygame.mixer.get_init() is None
