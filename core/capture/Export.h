#pragma once

// Recordings for other tools. The bytes are the same in every locale.

#include "capture/CsvReader.h"
#include "perf/Hitch.h"

#include <functional>
#include <ranges>

namespace sf {

/// Takes a file a piece at a time.
using Sink = std::function<void(std::string_view)>;

/// A row for each frame, with its columns, the cause of a hitch and any marker's note.
inline void exportCsv(const Timeline& timeline, const Sink& sink)
{
    std::map<std::size_t, std::string> causes;
    for (const Hitch& hitch : findHitches(timeline))
        causes[timeline.frameAt(hitch.frame.time)] = hitch.title;
    std::map<std::size_t, std::string> notes;
    for (const Marker& marker : timeline.markers) {
        std::string& note = notes[timeline.frameAt(marker.time)];
        note += (note.empty() ? "" : " / ") + marker.note;
    }
    const auto cellFrom = [](const std::map<std::size_t, std::string>& texts, std::size_t index) {
        return texts.contains(index) ? textCell(texts.at(index)) : std::string();
    };

    // Without the byte-order mark, Excel would misread a note in any other script.
    std::string line = "\uFEFF";
    for (const Column& column : columns())
        line.append(column.key).push_back(',');
    sink(line + "hitch,note\n");
    for (std::size_t index = 0; index < timeline.frames.size(); ++index) {
        line.clear();
        for (const auto& [place, column] : std::views::enumerate(columns())) {
            const Column::Value value = column.read(timeline.frames[index]);
            if (value && timeline.header->known[place])
                std::format_to(std::back_inserter(line), "{:.{}f}", *value, column.decimals);
            line += ',';
        }
        sink(line + cellFrom(causes, index) + ',' + cellFrom(notes, index) + '\n');
    }
}

} // namespace sf
