#include "capture/FrameLog.h"

#include "base/Text.h"
#include "capture/CapFrameX.h"
#include "capture/CsvReader.h"
#include "capture/PresentLog.h"
#include "capture/Upgrade.h"
#include "perf/Percentiles.h"

#include <ranges>

namespace sf {
namespace {

/// The header must be among this many of the first rows.
constexpr int kMostTitleRows = 50;

enum class Tool { Steadyframe, PresentMon, MangoHud, Fraps };
constexpr std::array<std::string_view, 4> kToolNames{"Steadyframe", "PresentMon", "MangoHud",
                                                     "FRAPS"};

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

    std::optional<std::size_t> findAny(std::initializer_list<std::string_view> choices) const
    {
        for (const std::string_view name : choices) {
            if (const std::optional<std::size_t> index = find(name))
                return index;
        }
        return std::nullopt;
    }

    /// Takes the first of `choices` that is there as `key`.
    bool map(std::string_view key, std::initializer_list<std::string_view> choices)
    {
        const std::optional<std::size_t> index = findAny(choices);
        if (index)
            fields.emplace_back(*index, &columnNamed(key));
        return index.has_value();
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
    header.tool = Tool::Fraps;
    if (header.find("Frame") && header.map("frame_ms", {"Time (ms)"}))
        return header;
    header.tool = Tool::PresentMon;
    const bool second = header.find("Application") || header.find("CPUBusy");
    if (!header.map("frame_ms", {"MsBetweenPresents"}) &&
        !(second && header.map("frame_ms", {"FrameTime"})))
        return std::nullopt;
    header.map("main_ms", {"MsCPUBusy", "CPUBusy"});
    header.map("gpu_ms", {"MsGPUBusy", "GPUBusy", "MsGPUActive"});
    header.map("swap_ms", {"MsCPUWait", "CPUWait", "MsInPresentAPI"});
    return header;
}

/// The reader that it returns stands on the header row.
std::pair<Header, CsvReader> findHeader(std::string_view text)
{
    for (const char separator : {',', ';', '\t', '|'}) {
        CsvReader rows(text, separator);
        for (int count = 0; count < kMostTitleRows && rows.next(); ++count) {
            const std::optional<Header> header = headerIn(rows.cells());
            // A single column has no separator, and its commas are the numbers' own.
            if (header && (header->names.size() > 1 || separator != ','))
                return {*header, rows};
        }
    }
    throw Error(
        "it is not a capture, and none of its first {} rows names a column of frame times: "
        "frame_ms, PresentMon's MsBetweenPresents or FrameTime, MangoHud's fps with frametime, "
        "or FRAPS's Frame with Time (ms)",
        kMostTitleRows);
}

std::string_view cellAt(const CsvReader& rows, std::optional<std::size_t> index)
{
    return index && *index < rows.cells().size() ? rows.cells()[*index] : std::string_view();
}

bool isBlank(std::string_view cell)
{
    return cell.empty() || sameName(cell, "NA") || sameName(cell, "N/A") || sameName(cell, "#N/A");
}

/// From the first number that proves it, or else from the separator.
char findDecimalMark(const Header& header, CsvReader rows)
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
                doubt = formatted("line {}: \"{}\"", rows.line(), cell);
        }
    }
    if (!doubt.empty())
        throw Error(doubt + " could have a decimal mark or a thousands separator. Save the file "
                            "with commas between cells and a point in numbers");
    return rows.separator() == ';' ? ',' : '.';
}

/// MangoHud can log one frame in each interval, and the time of its rows then runs ahead of theirs.
/// Returns that interval. The frames are in order of time.
std::optional<double> samplingMsOf(std::span<const FrameRecord> frames)
{
    std::vector<double> gaps;
    std::vector<double> ratios;
    double framesMs = 0;
    for (const auto& [before, frame] : frames | std::views::pairwise) {
        gaps.push_back(1000 * (frame.time - before.time).count());
        ratios.push_back(gaps.back() / std::max(frame.frameMs, 1e-3F));
        framesMs += frame.frameMs;
    }
    constexpr std::size_t kFewestRows = 5;
    if (gaps.size() < kFewestRows)
        return std::nullopt;
    // Times that are far shorter than the frames' own are in another unit, and say nothing.
    const auto apart = [](double ratio) { return std::abs(ratio - 1) > 0.05 && ratio > 0.05; };
    const double spanMs = 1000 * (frames.back().time - frames.front().time).count();
    if (!apart(percentileOf(ratios, 50)) || !apart(spanMs / framesMs))
        return std::nullopt;
    return percentileOf(gaps, 50);
}

/// Frames that have times of their own keep them, unless they `mayFollowOn` and are no samples.
void settleTimes(Recording& recording, bool mayFollowOn)
{
    if (!recording.header.has("time_s"))
        return layEndToEnd(recording);
    // A spreadsheet may have sorted the rows by something else.
    std::ranges::stable_sort(recording.frames, {}, &FrameRecord::time);
    if (const std::optional<double> everyMs = samplingMsOf(recording.frames)) {
        recording.header.facts["sampled_every_ms"] = formatted("{:g}", *everyMs);
        recording.remarks.push_back(formatted(
            "Its rows are samples, one every {:.0f} ms. The figures are of those, and a hitch "
            "between two is not in the log. MangoHud logs every frame with log_interval=0.",
            *everyMs));
    } else if (mayFollowOn) {
        layEndToEnd(recording);
    }
}

class LogReader {
public:
    explicit LogReader(std::pair<Header, CsvReader> start)
        : m_header(std::move(start.first)), m_rows(std::move(start.second))
    {
    }

    Recording read(std::string_view process)
    {
        while (m_rows.next())
            readRow();
        if (m_header.tool == Tool::Fraps)
            takeDifferences();
        Recording recording =
            std::move(m_log).take(m_application || m_processId ? process : "", framing());
        recording.header.facts["tool"] = kToolNames[std::to_underlying(m_header.tool)];
        if (m_header.tool == Tool::MangoHud)
            settleUnit(recording.frames);
        settleTimes(recording, m_header.tool == Tool::MangoHud);
        // Format 1 wrote no such column.
        if (m_header.tool == Tool::Steadyframe && m_header.find("warm_up") &&
            !m_header.find("warming"))
            upgradeFromFormat1(recording);
        if (m_skipped > 0)
            recording.remarks.push_back(
                formatted("Left out {} row{} with no whole frame time, the first on line {}.",
                          m_skipped, m_skipped == 1 ? "" : "s", m_firstSkipped));
        return recording;
    }

private:
    PresentLog::Framing framing() const
    {
        return m_header.find("MsBetweenPresents") ? PresentLog::Framing::UpToPresent
                                                  : PresentLog::Framing::Whole;
    }

    /// The cell's number over `unit`.
    std::optional<double> numberAt(std::optional<std::size_t> index, double unit = 1) const
    {
        const std::string_view cell = cellAt(m_rows, index);
        if (isBlank(cell))
            return std::nullopt;
        // A column that is often NA stays text when a data frame is saved in another locale.
        const char mark = index == m_shown ? decimalMarkOf(cell).value_or(m_mark) : m_mark;
        const std::optional<double> value =
            parseNumber(cell, mark).transform([unit](double read) { return read / unit; });
        const bool negativeFrame = index == m_header.fields.front().first && value < 0;
        if (!value || !storable(*value) || negativeFrame)
            throw Error("line {}: {} is \"{}\", which is {}", m_rows.line(), m_header.names[*index],
                        FixedString(cell).view(),
                        value           ? "out of range"
                        : m_mark == '.' ? "not a number with a decimal point"
                                        : "not a number with a decimal comma");
        return value;
    }

    void readRow()
    {
        const std::vector<std::string_view>& cells = m_rows.cells();
        const std::size_t frameTime = m_header.fields.front().first;
        if (sameName(cellAt(m_rows, frameTime), m_header.names[frameTime]))
            return;
        if (m_rows.unclosed())
            throw Error("line {} opens a quote that is never closed", m_rows.line());
        const auto beyond = cells | std::views::drop(m_header.names.size());
        if (!std::ranges::all_of(beyond, &std::string_view::empty))
            throw Error("line {} has {} cells, and the header has {}", m_rows.line(), cells.size(),
                        m_header.names.size());
        // A logger that is killed leaves its last line cut short.
        const bool cut = !m_rows.ended() && cells.size() < m_header.names.size() &&
                         cells.size() <= frameTime + 1;
        if (cut || !numberAt(frameTime)) {
            m_firstSkipped = m_skipped++ == 0 ? m_rows.line() : m_firstSkipped;
            return;
        }
        if (++m_frames > Recording::kMostFrames)
            throw Error("it holds over {} frames", Recording::kMostFrames);
        if (m_header.tool == Tool::Fraps)
            m_timesMs.push_back(*numberAt(frameTime));
        else
            readFrame();
    }

    void readFrame()
    {
        Present present{.shownMs = numberAt(m_shown)};
        const std::string_view type = cellAt(m_rows, m_frameType);
        present.generated = type.contains("FG") || type.contains("AFMF");
        for (const auto& [index, column] : m_header.fields) {
            if (const std::optional<double> value = numberAt(index))
                present.set(*column, *value);
        }
        if (m_header.tool == Tool::MangoHud) {
            m_secondsIn.push_back(present.frame.frameMs * numberAt(m_fps).value_or(0));
            if (const std::optional<double> seconds = numberAt(m_elapsed, 1e9))
                present.set(columnNamed("time_s"), *seconds);
        }
        m_log.add(cellAt(m_rows, m_application), cellAt(m_rows, m_processId),
                  cellAt(m_rows, m_swapChain), present);
    }

    /// FRAPS gives the time at which each frame came.
    void takeDifferences()
    {
        std::ranges::sort(m_timesMs);
        for (const auto& [before, now] : m_timesMs | std::views::pairwise) {
            Present present;
            present.set(columnNamed("frame_ms"), now - before);
            m_log.add({}, {}, {}, present);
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
            throw Error("its fps does not fit its frametime in either ms or µs");
        for (FrameRecord& frame : frames)
            frame.frameMs /= 1000;
    }

    Header m_header;
    CsvReader m_rows;
    char m_mark = findDecimalMark(m_header, m_rows);
    std::optional<std::size_t> m_application = m_header.find("Application");
    std::optional<std::size_t> m_processId = m_header.find("ProcessID");
    std::optional<std::size_t> m_fps = m_header.find("fps");
    std::optional<std::size_t> m_elapsed = m_header.find("elapsed");
    std::optional<std::size_t> m_swapChain = m_header.find("SwapChainAddress");
    std::optional<std::size_t> m_frameType = m_header.find("FrameType");
    std::optional<std::size_t> m_shown =
        m_header.findAny({"MsBetweenDisplayChange", "DisplayedTime"});

    PresentLog m_log;
    std::vector<double> m_timesMs;
    std::vector<double> m_secondsIn; ///< Each row's frame time times its rate.
    std::size_t m_frames = 0;
    int m_skipped = 0;
    int m_firstSkipped = 0;
};

} // namespace

Result<Recording> readFrameLog(std::string_view text, std::string_view process)
{
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    const bool json = start != std::string_view::npos && text[start] == '{';
    return attempt([&] {
        return json ? readCapFrameX(text, process) : LogReader(findHeader(text)).read(process);
    });
}

} // namespace sf
