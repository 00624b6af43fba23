#pragma once

#include "perf/FrameRecord.h"

#include <QJsonObject>

#include <span>

namespace sf {

/// The counts and spreads of a run of frames, under their JSON keys.
QJsonObject summariseFrames(std::span<const FrameRecord> frames);

/// Prints a finished bench report for people to read.
void printBenchReport(const QJsonObject& report);

} // namespace sf
