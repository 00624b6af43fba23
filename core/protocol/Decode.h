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

/// Reads a message that must hold one section of a kind, and nothing else.
template <typename Section>
std::expected<Section, DisconnectReason> decodeAlone(Bytes bytes,
                                                     const Content& content = *Content::standard())
{
    using namespace message;
    std::vector<std::conditional_t<std::is_constructible_v<ToRoom, Section>, ToRoom, ToClient>> all;
    if (const Decoded decoded = decode(bytes, all, content); !decoded)
        return std::unexpected(decoded.error());
    if (all.size() != 1 || !std::holds_alternative<Section>(all.front()))
        return std::unexpected(DisconnectReason::Malformed);
    return std::get<Section>(std::move(all.front()));
}

/// Whether a message begins with a section of a kind. It may still be malformed.
template <typename Section>
bool beginsWith(Bytes bytes)
{
    return bytes.size() > 3 && bytes[0] == kProtocolVersion && bytes[3] == Section::kKind;
}

} // namespace sf
