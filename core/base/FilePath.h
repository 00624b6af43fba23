#pragma once

#include <filesystem>
#include <string>

namespace sf {

/// A path whose text is UTF-8 on every system. The standard one takes and gives narrow text in the
/// system's own encoding, which on Windows is a code page.
class FilePath {
public:
    FilePath() = default;
    FilePath(std::string_view text) : m_path(std::u8string(text.begin(), text.end())) {}
    FilePath(const std::string& text) : FilePath(std::string_view(text)) {}
    FilePath(const char* text) : FilePath(std::string_view(text)) {}

    /// With forward slashes.
    std::string text() const { return textOf(m_path); }
    std::string name() const { return textOf(m_path.filename()); }
    std::string stem() const { return textOf(m_path.stem()); }
    std::string extension() const { return textOf(m_path.extension()); }

    /// For the standard library's functions, and Qt's.
    const std::filesystem::path& system() const { return m_path; }

    bool empty() const { return m_path.empty(); }
    bool isRoot() const { return !m_path.has_relative_path(); }

    // These work on the text alone, and follow no link.
    FilePath folder() const { return of(m_path.parent_path()); }
    FilePath absolute() const { return of(std::filesystem::absolute(m_path)); }
    FilePath normal() const { return of(m_path.lexically_normal()); }
    /// Empty if there is no way from `base` to it.
    FilePath relativeTo(const FilePath& base) const
    {
        return of(m_path.lexically_relative(base.m_path));
    }
    /// The same, or else itself.
    FilePath proximateTo(const FilePath& base) const
    {
        return of(m_path.lexically_proximate(base.m_path));
    }
    bool liesIn(const FilePath& base) const
    {
        const FilePath inside = absolute().normal().relativeTo((base / ".").absolute().normal());
        return !inside.empty() && *inside.m_path.begin() != "..";
    }

    friend FilePath operator/(const FilePath& base, const FilePath& rest)
    {
        return of(base.m_path / rest.m_path);
    }
    auto operator<=>(const FilePath&) const = default;

private:
    static FilePath of(std::filesystem::path path)
    {
        FilePath made;
        made.m_path = std::move(path);
        return made;
    }

    static std::string textOf(const std::filesystem::path& path)
    {
        const std::u8string text = path.generic_u8string();
        return {text.begin(), text.end()};
    }

    std::filesystem::path m_path;
};

} // namespace sf
