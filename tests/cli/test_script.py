import signal

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.app.script_lines import LONGEST_LINE, Command, parse_line, split_lines
from companion.engine.prompts import Refusal
from tests.driving import Script, kinds, run_script

GAME = ("--game", "box-o-fun", "--seed", 1)


def test_each_command_gets_one_line_and_comments_get_none(tmp_path):
    shot = tmp_path / "a shot.png"
    commands = f"# a dare\n\nhold # draw\ntap\nwait 31\nshot {shot}\nundo\nredo\ndown\nup\nstate"
    status, replies, errors = run_script(commands, *GAME, "--screen", "320x240")
    assert (status, len(replies), errors) == (0, 9, "")
    assert {"ok", "events", "screen", "prompts", "timer", "leds", "game"} <= replies[0].keys()
    assert (kinds(replies[0])[-1], kinds(replies[2])) == ("dare", ["time_up"])
    assert pygame.image.load(shot).get_size() == (320, 240)


def test_a_bad_command_is_refused_and_the_run_goes_on(tmp_path):
    bad = ["tpa", "tap 2", "wait", "wait -1", "wait nan", "wait inf", "dice 0", "dice x", "answer"]
    bad += ["answer p1 true", "answer p1 {", "redo", f"shot {tmp_path}/no/a.png", "x" * 200_000]
    status, replies, _ = run_script("\n".join([*bad, "tap"]), *GAME)
    assert status == 1
    assert [bool(reply.get("error")) for reply in replies] == [True] * len(bad) + [False]
    assert "Did you mean tap?" in replies[0]["error"]


def test_the_same_seed_gives_the_same_run_however_the_file_was_saved(tmp_path):
    text = "TAP  # café\r\nhold\r\n"
    runs = []
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        (tmp_path / "commands").write_bytes(text.encode(encoding))
        runs.append(run_script("", tmp_path / "commands", *GAME, cwd=tmp_path))
    assert runs[0][0] == 0
    assert runs == [runs[0]] * 4


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("--game", "me-destroys", "--mode", "scored"), "quick or full"),
        (("--game", "me-destroys", "--chambers", 9), "1 to 8"),
        (("--game", "me-destroys", "--scenario", "campain"), "campaign"),
        (("--game", "box-o-fun", "--mode", "full", "--players", 7), "2 to 6"),
        (("--screen", "100x100"), "240x240"),
        (("--config", "missing.toml"), "no such file"),
        (("missing.txt",), "cannot be read"),
    ],
)
def test_bad_arguments_name_the_fix(arguments, named):
    status, replies, errors = run_script("tap", *arguments)
    assert (status != 0, replies) == (True, [])
    assert named in errors


@pytest.mark.linux
def test_sigterm_saves_and_exits_0(tmp_path):
    with Script(*GAME, "--data", tmp_path) as script:
        script("hold")
        script("tap")
        left = script("wait 3.3")["timer"]["remaining"]
        script.process.send_signal(signal.SIGTERM)
        assert script.process.wait(30) == 0
    assert run_script("state", "--data", tmp_path)[1][0]["timer"]["remaining"] == left


@pytest.mark.linux
def test_sigterm_is_obeyed_while_nobody_reads_the_replies():
    with Script(*GAME) as script:
        script("state")
        print("state\n" * 2000, file=script.process.stdin, flush=True)
        script.process.stdout.readline()
        script.process.send_signal(signal.SIGTERM)
        assert script.process.wait(30) == 0


def test_a_hash_inside_an_answer_is_not_a_comment():
    assert parse_line('answer p1 "No. #1" # a name') == Command("answer", ("p1", "No. #1"))


@given(st.text(max_size=60) | st.from_regex(r"(wait|dice|answer|shot) .*"))
def test_any_line_is_a_command_a_comment_or_a_refusal(line):
    try:
        command = parse_line(line)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert command is None or command.name.isalpha()


def test_an_endless_line_takes_bounded_memory():
    lines = list(split_lines([*[b"x" * 65536] * 50, b"\ntap"]))
    assert [len(line) for line in lines] == [LONGEST_LINE + 1, 3]


def test_options_that_a_resumed_game_cannot_use_are_named(tmp_path):
    (tmp_path / "mine.txt").write_text("Hop")
    options = ("--data", tmp_path, "--pack", tmp_path / "mine.txt")
    assert run_script("state", *options)[2] == run_script("tap", *options, *GAME)[2] == ""
    status, (reply,), errors = run_script("state", *options, "--mode", "full", "--players", 3)
    assert (status, reply["game"]["mode"]) == (0, "quick")
    assert "Ignoring --mode, --players. Add --game" in errors and "keeps its cards" in errors


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_an_accent_in_a_command_survives_each_encoding(encoding):
    lines = split_lines(['answer p1 "Zoë"\r\n'.encode(encoding)])
    assert parse_line(next(lines)).arguments == ("p1", "Zoë")


@pytest.mark.parametrize(
    "opening", [b"hold\ntap\nwait 5\n", b"answer p1 Bob\n", b"# a+b +AGE- x\n"]
)
def test_commands_that_begin_in_ascii_go_on_in_utf_8(opening):
    *_, line, _ = split_lines([opening, 'answer p1 "Zoë"\n'.encode()])
    assert parse_line(line).arguments == ("p1", "Zoë")
