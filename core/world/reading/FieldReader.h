#pragma once

#include "world/reading/Palette.h"

namespace sf::reading {

/// Overwrites fields with the keys that a table has, and leaves the others as they are.
struct FieldReader {
    static constexpr Range kOffset{-20, 20};

    const TomlTable& table;
    const Palette& palette;

    void operator()(Key key, float& field, Range range) const
    {
        field = table.number(key, range, field);
    }
    void operator()(Key key, int& field, int low, int high) const
    {
        field = static_cast<int>(table.whole(key, low, high, field));
    }
    void operator()(Key key, bool& field) const { field = table.flag(key, field); }
    void point(Key key, Vec3& field) const { field = table.triple(key, kOffset, field); }
    void colour(Key key, Colour& field) const { field = palette.colour(table, key, field); }
    void title(std::string& field) const;
    /// From a list of parts. Only a mesh that is `dyed` may have a vehicle's paint and trim.
    void mesh(Key key, Mesh& field, bool dyed = false) const;

    /// Calls `read(FieldReader)` for the table under `key`, if there is one.
    void inner(Key key, const auto& read) const
    {
        if (const std::optional<TomlTable> found = table.table(key, formatted("'{}'", key)))
            read(FieldReader{*found, palette});
    }

    /// Replaces `field` with `read(TomlTable)` of each table that is listed under `key`.
    template <typename T, typename Read>
    void list(Key key, const std::string& what, std::vector<T>& field, std::size_t fewest,
              std::size_t most, const Read& read) const
    {
        if (!table.has(key))
            return;
        const std::vector<TomlTable> tables = table.tables(key, what);
        if (tables.size() < fewest || tables.size() > most)
            table.refuse(key, "'{}' must list {} to {}", key, fewest, most);
        field.assign_range(tables | std::views::transform(read));
    }
};

} // namespace sf::reading
