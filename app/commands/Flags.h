#pragma once

// The flags that several commands share.

#include "commands/Options.h"

#include <CLI/CLI.hpp>

namespace sf {

void addInjectOption(CLI::App& app, Options& options);
CLI::Option* addFeaturesOption(CLI::App& app, const std::string& flag, FeatureSet& target);
void addOutsideFlag(CLI::App& app, Options& options);
void addWorldOption(CLI::App& app, Options& options);
CLI::Option* addTimeOption(CLI::App& app, Options& options);
void addQualityOption(CLI::App& app, Options& options, const std::string& help);
void addViewOptions(CLI::App& app, Options& options);
void addPlaceOptions(CLI::App& app, Options& options);
void addLayoutOption(CLI::App& app, Options& options, const std::string& help);
void addDrawingOptions(CLI::App& app, Options& options);
void addSecondsOption(CLI::App& app, Options& options, const std::string& help);

/// Returns --join.
CLI::Option* addJoinOptions(CLI::App& app, Options& options);
void addRoomOptions(CLI::App& app, Options& options);

} // namespace sf
