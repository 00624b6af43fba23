#pragma once

#include "protocol/DisconnectReason.h"
#include "protocol/Messages.h"

#include <expected>

namespace sf {

/// Reads a whole message into `sections`, or leaves that empty and says what is wrong. It skips
/// sections of unknown kinds, and bytes after a known section's last field. Every number that it
/// gives is finite, and every choice and player number is in range.
std::expected<void, DisconnectReason> decode(Bytes bytes, std::vector<message::ToRoom>& sections);
std::expected<void, DisconnectReason> decode(Bytes bytes, std::vector<message::ToClient>& sections);

} // namespace sf
