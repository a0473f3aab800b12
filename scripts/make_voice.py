"""Record companion/devices/sound/shipped/lines.toml into companion/devices/sound/shipped/voice.

It needs sox, and packages that the box does not, so give it an environment of its own:

    python3 -m venv .venv-voice
    .venv-voice/bin/pip install piper-tts torch transformers
    .venv-voice/bin/python scripts/make_voice.py [eager-01 ...]

Piper says a line a little differently each time. A take is kept only if a speech-to-text model
writes down exactly its words.
"""

import argparse
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig
from transformers import WhisperForConditionalGeneration, WhisperProcessor

SOUNDS = Path(__file__).parents[1] / "companion" / "devices" / "sound" / "shipped"
VOICES, VOICE = "rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
LISTENER = "openai/whisper-base"
MOST_TAKES = 6
RATE = 24_000
LOUDNESS, PEAK = 0.19, 0.7  # RMS and peak, as shares of full scale


class Delivery(NamedTuple):
    speed: float  # of the tape: it raises the pitch and shrinks the speaker
    pace: float  # words per second, against the voice's own
    effects: str = ""  # for sox


DELIVERIES = {
    "eager": Delivery(1.36, 1.12),
    "worried": Delivery(1.32, 1.02, "tremolo 6 20"),
    "desperate": Delivery(1.44, 1.15, "tremolo 9 35"),
    "furious": Delivery(1.22, 1.08, "overdrive 10 lowpass 5500"),
    "done": Delivery(1.38, 1.08),
}


def record(voice: PiperVoice, text: str, delivery: Delivery, path: Path) -> None:
    # Spoken slowly, so that speeding the tape up brings it back to the wanted pace.
    config = SynthesisConfig(length_scale=delivery.speed / delivery.pace)
    samples = b"".join(chunk.audio_int16_bytes for chunk in voice.synthesize(text, config))
    source = f"-t s16 -r {voice.config.sample_rate} -c 1 -"
    effects = (
        f"gain -9 speed {delivery.speed} rate {RATE} highpass 160 norm -6 {delivery.effects} "
        "norm -6 silence -l 1 0.01 0.5% -1 0.2 0.5% "
        "compand 0.003,0.08 6:-60,-60,-40,-32,-20,-12,0,-6 -3 -90 0.01 "
        "fade 0.005 reverse fade 0.03 reverse"
    )
    shape = f"sox -R {source} -t f32 - {effects}".split()
    shaped = numpy.frombuffer(subprocess.check_output(shape, input=samples), numpy.float32)
    # Every line is made equally loud, and the peaks that this raises are rounded off.
    levelled = PEAK * numpy.tanh(shaped * (LOUDNESS / PEAK / float(shaped.std())))
    encode = f"sox -R -t f32 -r {RATE} -c 1 - -C 2 --comment".split()
    subprocess.run([*encode, "", str(path)], input=levelled.tobytes(), check=True)


class Listener:
    def __init__(self, name: str) -> None:
        self._processor = WhisperProcessor.from_pretrained(name)
        self._model = WhisperForConditionalGeneration.from_pretrained(name)

    def hear(self, path: Path) -> str:
        command = ["sox", str(path), "-t", "f32", "-r", "16000", "-", "pad", "0.2", "0.2"]
        samples = numpy.frombuffer(subprocess.check_output(command), numpy.float32)
        features = self._processor(samples, sampling_rate=16000, return_tensors="pt")
        tokens = self._model.generate(features.input_features, language="en", max_new_tokens=30)
        return self._processor.batch_decode(tokens, skip_special_tokens=True)[0].strip()


def letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def read_lines() -> dict[str, str]:
    moods = tomllib.loads((SOUNDS / "lines.toml").read_text(encoding="utf-8"))
    return {
        f"{mood}-{number:02}": text
        for mood, texts in moods.items()
        for number, text in enumerate(texts, 1)
    }


def main() -> int:
    lines = read_lines()
    parser = argparse.ArgumentParser(description="Record the voice's lines.")
    parser.add_argument("names", nargs="*", help="such as eager-01; all of them by default")
    names = parser.parse_args().names or list(lines)
    if unknown := set(names) - set(lines):
        parser.error(f"lines.toml has no {', '.join(sorted(unknown))}")

    voice = PiperVoice.load(*(hf_hub_download(VOICES, VOICE + end) for end in ("", ".json")))
    listener = Listener(LISTENER)
    unclear = []
    for name in names:
        path = SOUNDS / "voice" / f"{name}.ogg"
        for take in range(1, MOST_TAKES + 1):
            record(voice, lines[name], DELIVERIES[name.split("-")[0]], path)
            heard = listener.hear(path)
            print(f"{name} take {take}: {heard}", flush=True)
            if letters(heard) == letters(lines[name]):
                break
        else:
            unclear.append(name)
    if unclear:
        print(f"Never understood, so reword: {' '.join(unclear)}", file=sys.stderr)
    return 1 if unclear else 0


if __name__ == "__main__":
    sys.exit(main())
