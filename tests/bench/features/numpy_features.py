"""Radial's default features in vectorised NumPy, timed.

Usage: numpy_features.py motion|speech CHANNELS SAMPLES SIZE HOP RATE
Prints the best CPU time in seconds. The data is float32, a channel to a row, and is worked through in
the block size that proves fastest.
"""

import os
import sys
import time
from collections.abc import Callable

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import scipy.fft
from numpy.lib.stride_tricks import sliding_window_view

Features = Callable[[np.ndarray], np.ndarray]


def power_spectrum(frames: np.ndarray, hann: np.ndarray) -> np.ndarray:
    spectrum = scipy.fft.rfft(frames * hann, overwrite_x=True)
    return spectrum.real**2 + spectrum.imag**2


def hann_window(size: int) -> np.ndarray:
    return np.hanning(size + 1)[:-1].astype(np.float32)


def motion(channels: int, size: int) -> Features:
    """Eight statistics and six band powers a channel, and the channels' correlations."""
    frame = min(size, 256)
    hann = hann_window(frame)
    edges = np.round((frame / 2) ** (np.arange(6) / 6)).astype(int)
    pairs = np.triu_indices(channels, 1)

    def features(windows: np.ndarray) -> np.ndarray:
        mean = windows.mean(-1)
        centred = windows - mean[..., None]
        squares = centred * centred
        variance = squares.mean(-1)
        deviation = np.sqrt(variance)
        below = centred < 0
        statistics = [
            mean,
            deviation,
            np.sqrt(variance + mean * mean),
            windows.min(-1),
            windows.max(-1),
            np.einsum("wcs,wcs->wc", squares, centred) / (size * variance * deviation),
            np.log2(np.einsum("wcs,wcs->wc", squares, squares) / (size * variance * variance)),
            (below[..., 1:] != below[..., :-1]).sum(-1, dtype=np.int16),
        ]
        products = (centred @ centred.swapaxes(1, 2))[:, pairs[0], pairs[1]]
        correlations = products / (size * deviation[:, pairs[0]] * deviation[:, pairs[1]])
        frames = sliding_window_view(centred, frame, -1)[..., :: frame // 2, :]
        bands = np.log2(np.add.reduceat(power_spectrum(frames, hann), edges, -1)).mean(2)
        return np.hstack([*statistics, correlations, bands.reshape(len(windows), -1)])

    return features


def speech(rate: int) -> Features:
    """13 cepstra of 24 mel bands in 8 steps, between silences 25 dB down."""
    frame = rate // 40
    hann = hann_window(frame)
    mels = np.log1p(np.arange(frame // 2 + 1) * 40 / 700)
    place = mels / mels[-1] * 25
    filters = np.maximum(0, 1 - abs(place[:, None] - np.arange(1, 25))).astype(np.float32)
    dct = np.cos(np.pi * np.outer(np.arange(24) + 0.5, np.arange(13)) / 24).astype(np.float32)

    def features(windows: np.ndarray) -> np.ndarray:
        frames = sliding_window_view(windows[:, 0], frame, -1)[:, :: frame * 2 // 5]
        centred = frames - frames.mean(-1, keepdims=True)
        energy = np.einsum("wfs,wfs->wf", centred, centred)
        loud = energy >= energy.max(1, keepdims=True) * 10**-2.5
        first, end = loud.argmax(1), loud.shape[1] - loud[:, ::-1].argmax(1)
        power = power_spectrum(centred, hann)
        levels = np.log2(power.reshape(-1, power.shape[-1]) @ filters).reshape(*energy.shape, 24)
        cuts = first[:, None] + (end - first)[:, None] * np.arange(9) // 8
        index = np.arange(loud.shape[1])
        steps = ((index >= cuts[:, :-1, None]) & (index < cuts[:, 1:, None])).astype(np.float32)
        return ((steps / steps.sum(-1, keepdims=True)) @ levels @ dct).reshape(len(windows), -1)

    return features


def seconds(features: Features, signal: np.ndarray, size: int, hop: int, block: int) -> float:
    start = time.process_time()
    windows = sliding_window_view(signal, size, -1)[:, ::hop].swapaxes(0, 1)
    for first in range(0, len(windows), block):
        raw = features(windows[first : first + block])
        np.clip((raw - 1) * 100, -2047, 2047).astype(np.int16)
    return time.process_time() - start


def main() -> None:
    channels, samples, size, hop, rate = map(int, sys.argv[2:])
    features = speech(rate) if sys.argv[1] == "speech" else motion(channels, size)
    signal = np.random.default_rng(0).normal(0, 1000, (channels, samples)).astype(np.float32)
    blocks = [max(1, values // (channels * size)) for values in (1 << 15, 1 << 17, 1 << 19)]
    print(min(seconds(features, signal, size, hop, block) for block in blocks * 5))


if __name__ == "__main__":
    main()
