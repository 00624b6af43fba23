#include "capture/FrameLog.h"

#include "base/Text.h"
#include "capture/Delimited.h"

#include <ranges>

namespace sf {
namespace {

/// The header must be among this many of the first rows.
constexpr int kMostTitleRows = 50;

enum class Tool { Steadyframe, PresentMon, MangoHud };
constexpr std::array<std::string_view, 3> kToolNames{"Steadyframe", "PresentMon", "MangoHud"};

/// Which cells hold what.
struct Header {
    Tool tool;
    std::vector<std::string_view> names;
    std::vector<std::pair<std::size_t, const Column*>> fields; ///< The frame time comes first.

    /// Whatever its letter case, spaces and underscores.
    std::optional<std::size_t> find(std::string_view name) const
    {
        const auto squeezed = [](std::string_view words) {
            std::string letters(words);
            std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '_'; });
            return letters;
        };
        for (std::size_t index = 0; index < names.size(); ++index) {
            if (sameName(squeezed(names[index]), squeezed(name)))
                return index;
        }
        return std::nullopt;
    }

    /// Takes the first of `choices` that is there as `key`.
    bool map(std::string_view key, std::initializer_list<std::string_view> choices)
    {
        return std::ranges::any_of(choices, [&](std::string_view name) {
            const std::optional<std::size_t> index = find(name);
            if (index)
                fields.emplace_back(*index, &columnNamed(key));
            return index.has_value();
        });
    }
};

std::optional<Header> headerIn(const std::vector<std::string_view>& cells)
{
    Header header{Tool::Steadyframe, cells};
    if (header.map("frame_ms", {"frame_ms"})) {
        for (const Column& column : columns()) {
            if (column.key != "frame_ms")
                header.map(column.key, {column.key});
        }
        return header;
    }
    header.tool = Tool::MangoHud;
    if (header.find("fps") && header.map("frame_ms", {"frametime"}))
        return header;
    header.tool = Tool::PresentMon;
    const bool second = header.find("Application") || header.find("CPUBusy");
    if (!header.map("frame_ms", {"MsBetweenPresents"}) &&
        !(second && header.map("frame_ms", {"FrameTime"})))
        return std::nullopt;
    header.map("main_ms", {"MsCPUBusy", "CPUBusy"});
    header.map("gpu_ms", {"MsGPUBusy", "GPUBusy", "MsGPUActive"});
    return header;
}

/// The rows are left on the header.
std::pair<Header, Rows> findHeader(std::string_view text)
{
    for (const char separator : {',', ';', '\t', '|'}) {
        Rows rows(text, separator);
        for (int count = 0; count < kMostTitleRows && rows.next(); ++count) {
            const std::optional<Header> header = headerIn(rows.cells());
            if (!header)
                continue;
            // A single column has no separator, and its commas are the numbers' own.
            if (header->names.size() > 1 || separator != ',')
                return {*header, rows};
        }
    }
    throw Mishap(std::format(
        "it is not a capture, and none of its first {} rows names a column of frame times: "
        "frame_ms, PresentMon's MsBetweenPresents or FrameTime, or MangoHud's fps with frametime",
        kMostTitleRows));
}

std::string_view cellAt(const Rows& rows, std::optional<std::size_t> index)
{
    return index && *index < rows.cells().size() ? rows.cells()[*index] : std::string_view();
}

bool isBlank(std::string_view cell)
{
    return cell.empty() || sameName(cell, "NA") || sameName(cell, "N/A") || sameName(cell, "#N/A");
}

/// From the first number that proves it, or else from the separator.
char findDecimalMark(const Header& header, Rows rows)
{
    std::vector<std::optional<std::size_t>> numbers{header.find("fps")};
    numbers.append_range(header.fields | std::views::keys);
    std::string doubt;
    while (rows.next()) {
        for (const std::optional<std::size_t> index : numbers) {
            const std::string_view cell = cellAt(rows, index);
            if (const std::optional<char> mark = decimalMarkOf(cell))
                return *mark;
            if (doubt.empty() && parseNumber(cell, '.') != parseNumber(cell, ',') &&
                cell.contains(rows.separator() == ';' ? '.' : ','))
                doubt = std::format("line {}: \"{}\"", rows.line(), cell);
        }
    }
    if (!doubt.empty()) {
        throw Mishap(doubt + " could have a decimal mark or a thousands separator. Save the file "
                             "with commas between cells and a point in numbers");
    }
    return rows.separator() == ';' ? ',' : '.';
}

class LogReader {
public:
    explicit LogReader(std::pair<Header, Rows> start)
        : m_header(std::move(start.first)),
          m_rows(std::move(start.second)),
          m_mark(findDecimalMark(m_header, m_rows))
    {
    }

    Recording read(std::string_view process)
    {
        while (m_rows.next())
            readRow();
        if (m_processes.empty())
            throw Mishap("it holds no frames");
        Recording recording;
        recording.preface.facts["tool"] = kToolNames[std::to_underlying(m_header.tool)];
        choose(m_application || m_processId ? process : "", recording);
        if (m_header.tool == Tool::MangoHud)
            settleUnit(recording.frames);
        settleTimes(recording);
        if (m_skipped > 0) {
            recording.remarks.push_back(
                std::format("Left out {} row{} with no whole frame time, the first on line {}.",
                            m_skipped, m_skipped == 1 ? "" : "s", m_firstSkipped));
        }
        return recording;
    }

private:
    using Process = std::pair<std::string, std::string>; ///< Its name and its number.

    struct Logged {
        std::vector<FrameRecord> frames;
        ColumnSet known;
    };

    std::optional<double> numberAt(std::size_t index) const
    {
        const std::string_view cell = cellAt(m_rows, index);
        if (isBlank(cell))
            return std::nullopt;
        const std::optional<double> value = parseNumber(cell, m_mark);
        const bool negativeFrame = index == m_header.fields.front().first && value < 0;
        if (!value || !storable(*value) || negativeFrame) {
            throw Mishap(std::format("line {}: {} is \"{}\", which is {}", m_rows.line(),
                                     m_header.names[index], ShortText(cell).view(),
                                     value           ? "out of range"
                                     : m_mark == '.' ? "not a number with a decimal point"
                                                     : "not a number with a decimal comma"));
        }
        return value;
    }

    void readRow()
    {
        const std::vector<std::string_view>& cells = m_rows.cells();
        const std::size_t frameTime = m_header.fields.front().first;
        if (sameName(cellAt(m_rows, frameTime), m_header.names[frameTime]))
            return;
        if (m_rows.unclosed())
            throw Mishap(std::format("line {} opens a quote that is never closed", m_rows.line()));
        const auto beyond = cells | std::views::drop(m_header.names.size());
        if (!std::ranges::all_of(beyond, &std::string_view::empty)) {
            throw Mishap(std::format("line {} has {} cells, and the header has {}", m_rows.line(),
                                     cells.size(), m_header.names.size()));
        }
        // A logger that is killed leaves its last line cut short.
        const bool cut = !m_rows.ended() && cells.size() < m_header.names.size() &&
                         cells.size() <= frameTime + 1;
        if (cut || !numberAt(frameTime)) {
            m_firstSkipped = m_skipped++ == 0 ? m_rows.line() : m_firstSkipped;
            return;
        }
        if (++m_frames > Recording::kMostFrames)
            throw Mishap(std::format("it holds over {} frames", Recording::kMostFrames));
        const Process process(cellAt(m_rows, m_application), cellAt(m_rows, m_processId));
        Logged& logged = m_processes[process];
        FrameRecord& frame = logged.frames.emplace_back();
        for (const auto& [index, column] : m_header.fields) {
            if (const std::optional<double> value = numberAt(index)) {
                column->write(frame, *value);
                logged.known.set(column - columns().data());
            }
        }
        if (m_header.tool == Tool::MangoHud)
            m_secondsIn.push_back(frame.frameMs * numberAt(*m_fps).value_or(0));
    }

    static std::string describe(const Process& process)
    {
        return process.second.empty() ? process.first
                                      : std::format("{} ({})", process.first, process.second);
    }

    void choose(std::string_view wanted, Recording& recording)
    {
        auto matches = m_processes | std::views::filter([&](const auto& entry) {
                           const auto& [name, number] = entry.first;
                           return wanted.empty() || number == wanted || sameName(name, wanted) ||
                                  sameName(name, std::string(wanted) + ".exe");
                       });
        const auto count = std::ranges::distance(matches);
        if (count == 0) {
            throw Mishap(std::format("it has no process \"{}\"; it has {}", wanted,
                                     listed(m_processes | std::views::keys, describe)));
        }
        auto& [process, logged] = *std::ranges::max_element(
            matches, {}, [](const auto& entry) { return entry.second.frames.size(); });
        recording.frames = std::move(logged.frames);
        recording.preface.known = logged.known;
        if (m_application || m_processId)
            recording.preface.facts["process"] = describe(process);
        if (count > 1) {
            recording.remarks.push_back(
                std::format("Took {}, which has the most frames of {} processes. --process picks "
                            "another by name or number.",
                            describe(process), count));
        }
    }

    /// MangoHud has written microseconds and milliseconds under one name. The rate tells which.
    void settleUnit(std::vector<FrameRecord>& frames)
    {
        const auto middle = m_secondsIn.begin() + std::ssize(m_secondsIn) / 2;
        std::ranges::nth_element(m_secondsIn, middle);
        const auto about = [&](double second) {
            return *middle > second / 10 && *middle < second * 10;
        };
        if (about(1e3))
            return;
        if (!about(1e6))
            throw Mishap("its fps does not fit its frametime in either ms or µs");
        for (FrameRecord& frame : frames)
            frame.frameMs /= 1000;
    }

    static void settleTimes(Recording& recording)
    {
        if (recording.preface.has("time_s")) {
            // A spreadsheet may have sorted the rows by something else.
            std::ranges::stable_sort(recording.frames, {}, &FrameRecord::time);
            return;
        }
        Seconds time{};
        for (FrameRecord& frame : recording.frames)
            frame.time = time += Seconds(frame.frameMs / 1000.0);
        recording.preface.known.set(columnIndex("time_s"));
    }

    Header m_header;
    Rows m_rows;
    char m_mark;
    std::optional<std::size_t> m_application = m_header.find("Application");
    std::optional<std::size_t> m_processId = m_header.find("ProcessID");
    std::optional<std::size_t> m_fps = m_header.find("fps");

    std::map<Process, Logged> m_processes;
    std::vector<double> m_secondsIn; ///< Each row's frame time times its rate.
    std::size_t m_frames = 0;
    int m_skipped = 0;
    int m_firstSkipped = 0;
};

} // namespace

Result<Recording> readFrameLog(std::string_view text, std::string_view process)
{
    return attempt([&] { return LogReader(findHeader(text)).read(process); });
}

} // namespace sf
