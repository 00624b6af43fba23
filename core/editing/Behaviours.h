#pragma once

#include "editing/Editor.h"

namespace sf {

/// Keys that together make a piece do something, as a start for the author to change.
enum class Behaviour : std::uint8_t { Lamp, Body, Door, Guard, Talker, Animal, Spinner };

constexpr std::array<std::string_view, 7> kBehaviourTitles{"Give it a lamp",
                                                           "Make it a body, to push and throw",
                                                           "Make it open and shut",
                                                           "Make it a guard who walks a route",
                                                           "Give it something to say",
                                                           "Make it an animal",
                                                           "Make it spin"};

/// It changes the piece's prefab, and so all of its kind. Clips and nodes are chosen by their
/// names.
Proposal giving(const Editor& editor, const Entry& piece, Behaviour behaviour);

} // namespace sf
