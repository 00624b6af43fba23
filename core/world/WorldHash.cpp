#include "world/WorldHash.h"

#include <openssl/sha.h>

namespace sf {
namespace {

/// The length of the TOML string with which `text` begins.
std::size_t quotedLength(std::string_view text)
{
    const char mark = text.front();
    const std::string_view fence = text.substr(0, text.starts_with(std::string(3, mark)) ? 3 : 1);
    std::size_t at = fence.size();
    while (at < text.size() && !text.substr(at).starts_with(fence))
        at += text[at] == '\\' && mark == '"' ? 2 : 1;
    at += fence.size();
    // A string of many lines may end in one or two quotation marks of its own.
    while (fence.size() == 3 && at < text.size() && text[at] == mark)
        ++at;
    return std::min(at, text.size());
}

} // namespace

WorldHash sha256Of(std::string_view bytes)
{
    WorldHash hash{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), hash.data());
    return hash;
}

WorldHash chained(const WorldHash& earlier, const WorldHash& part)
{
    std::string both(earlier.begin(), earlier.end());
    both.append(part.begin(), part.end());
    return sha256Of(both);
}

WorldHash hashOfToml(std::string_view text)
{
    std::string kept;
    kept.reserve(text.size() + 1);
    const auto atLineStart = [&] { return kept.empty() || kept.back() == '\n'; };
    const auto endLine = [&] {
        kept.erase(kept.find_last_not_of(" \t") + 1);
        if (!atLineStart())
            kept += '\n';
    };
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    while (!text.empty()) {
        const char next = text.front();
        std::size_t length = 1;
        if (next == '"' || next == '\'') {
            length = quotedLength(text);
            std::ranges::remove_copy(text.substr(0, length), std::back_inserter(kept), '\r');
        } else if (next == '#') {
            length = std::min(text.find('\n'), text.size());
        } else if (next == '\n') {
            endLine();
        } else if (next != '\r' && !((next == ' ' || next == '\t') && atLineStart())) {
            kept += next;
        }
        text.remove_prefix(length);
    }
    endLine();
    return sha256Of(kept);
}

WorldHash hashOfModel(std::string_view bytes)
{
    if (bytes.starts_with("glTF"))
        return sha256Of(bytes);
    std::string text(bytes);
    std::erase_if(text, [](char letter) { return letter == '\r' || letter == '\n'; });
    return sha256Of(text);
}

} // namespace sf
