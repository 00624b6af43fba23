#pragma once

// The edits that menus and panels make. Those that name no entries are of the selection.

#include "editing/Editor.h"

namespace sf {

Proposal moving(const Editor& editor, const Displacement& motion, const std::string& verb = "Move");
/// By a step along the world's axes, or by a turn about the last that is selected.
Proposal nudging(const Editor& editor, Vec3 by, float turn = 0);
/// The copies stand side by side with their originals.
Proposal duplicating(const Editor& editor);
Proposal deleting(const Editor& editor, const std::vector<Entry>& entries);
Proposal droppingToGround(const Editor& editor, const std::vector<Entry>& entries);
Proposal grouping(const Editor& editor, const std::string& name);
/// With no region, out of all of them.
Proposal movingToRegion(const Editor& editor, const std::optional<Entry>& region);
/// Moves an entry into a region, and returns what it has become.
Entry moveToRegion(WorldEdit& edit, const Entry& entry, const Entry* region);

/// The selection as tables of TOML, with positions that count from the world's origin.
/// Throws `Error` for a region that is too large.
std::string copied(const Editor& editor);
/// With its first thing at `at`, or else where the text says.
Proposal pasting(const std::string& toml, std::optional<Vec2> at);

/// A missing value takes the key away.
Proposal setting(const Editor& editor, const std::vector<Entry>& entries, const KeyPath& path,
                 const Value& value);
/// Adds an entry that has no place, such as a dialogue.
Proposal adding(const Editor& editor, const Kind& kind, const Value& keys = {});
/// Makes a warning stay quiet, for an entry or else for the whole world.
Proposal accepting(const Editor& editor, const std::optional<Entry>& entry, Concern concern);

/// The edit that mends a warning about an entry, if there is a plain one.
std::optional<Proposal> fixing(const Editor& editor, const Entry& entry, Concern concern);

/// `file` and `folder` count from that of the file which names them.
Proposal importingHeights(const Editor& editor, const std::string& file, Vec2 heights, float size);
Proposal scalingKit(const std::string& folder, double scale);
Proposal savingStreaming(const StreamingOverrides& streaming);

} // namespace sf
