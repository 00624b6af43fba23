#pragma once

#include "protocol/DisconnectReason.h"
#include "protocol/Messages.h"

namespace sf {

using Decoded = std::expected<void, DisconnectReason>;

/// Reads a whole message into `sections`, or leaves that empty and says what is wrong. It skips
/// sections of unknown kinds, and bytes after a known section's last field. Every number that it
/// gives is finite, and every choice and player number is in range.
///
/// A room refuses a choice that it does not know. A client allows for a newer room: such a choice
/// reads as absent where it may be, and otherwise its section is skipped.
Decoded decode(Bytes bytes, std::vector<message::ToRoom>& sections,
               const Content& content = *Content::standard());
Decoded decode(Bytes bytes, std::vector<message::ToClient>& sections,
               const Content& content = *Content::standard());

} // namespace sf
