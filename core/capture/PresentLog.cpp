#include "capture/PresentLog.h"

#include "base/Result.h"
#include "base/Text.h"

#include <ranges>

namespace sf {
namespace {

/// The Windows compositor presents whenever anything else does, so it often has the most frames.
constexpr std::string_view kCompositor = "dwm.exe";

/// What one process showed in one window: a swap chain, with any that took over from it.
struct Stream {
    std::string program;
    std::string processId;
    std::string address; ///< Empty unless the process has several streams.
    std::vector<Present> presents;

    std::string name() const
    {
        return program + (processId.empty() ? "" : formatted(" ({})", processId)) +
               (address.empty() ? "" : ", swap chain " + address);
    }

    std::string selector() const
    {
        return (processId.empty() ? program : processId) + (address.empty() ? "" : ':' + address);
    }

    bool answersTo(std::string_view wanted) const
    {
        if (const std::string suffix = ':' + address;
            wanted.size() > suffix.size() &&
            sameName(wanted.substr(wanted.size() - suffix.size()), suffix))
            wanted.remove_suffix(suffix.size());
        return wanted.empty() || processId == wanted || sameName(program, wanted) ||
               sameName(program, std::string(wanted) + ".exe");
    }
};

std::span<const Present> between(std::span<const Present> rows, std::size_t from, std::size_t to)
{
    return {std::ranges::upper_bound(rows, from, {}, &Present::row),
            std::ranges::lower_bound(rows, to, {}, &Present::row)};
}

double totalMsOf(std::span<const Present> presents)
{
    double ms = 0;
    for (const Present& present : presents)
        ms += present.frame.frameMs;
    return ms;
}

/// Whether many frames of the shorter chain lasted through frames of the longer. Logs give times in
/// units that they do not state, but the order of their rows is enough.
bool runSideBySide(std::span<const Present> longer, std::span<const Present> shorter)
{
    std::size_t overlapping = 0;
    for (const auto& [before, present] : shorter | std::views::pairwise) {
        const double othersMs = totalMsOf(between(longer, before.row, present.row));
        overlapping += othersMs > 0 && present.frame.frameMs >= othersMs / 2 ? 1 : 0;
    }
    return overlapping * 4 >= shorter.size();
}

/// A frame's time counts from the last at its own address, and so may hold a spell at another.
void takeOutSpells(std::vector<Present>& presents, std::span<const Present> others)
{
    for (auto [before, present] : presents | std::views::pairwise) {
        const std::span<const Present> spell = between(others, before.row, present.row);
        const double spellMs = totalMsOf(spell);
        if (!spell.empty() && present.frame.frameMs >= spellMs + spellMs / spell.size() / 2)
            present.frame.frameMs -= static_cast<float>(spellMs);
    }
}

void join(std::vector<Present>& presents, std::vector<Present> others)
{
    takeOutSpells(presents, others);
    takeOutSpells(others, presents);
    const auto middle = presents.insert(presents.end(), others.begin(), others.end());
    std::ranges::inplace_merge(presents, middle, {}, &Present::row);
}

/// Chains that take turns are one picture. One that could follow either of two screens stays apart.
std::vector<Stream> joinChains(std::vector<Stream> chains)
{
    const auto length = [](const Stream& stream) { return stream.presents.size(); };
    std::ranges::stable_sort(chains, std::greater(), length);
    std::vector<Stream> streams;
    for (Stream& chain : chains) {
        std::vector<Stream*> open;
        for (Stream& stream : streams) {
            if (!runSideBySide(stream.presents, chain.presents))
                open.push_back(&stream);
        }
        if (open.size() == 1 || (open.size() > 1 && length(*open[0]) > 2 * length(*open[1])))
            join(open[0]->presents, std::move(chain.presents));
        else
            streams.push_back(std::move(chain));
    }
    if (streams.size() == 1)
        streams[0].address.clear();
    return streams;
}

/// A frame generator presents its frames in a bunch, and has the display space them out.
bool hasGeneratedFrames(std::span<const Present> presents)
{
    constexpr std::ptrdiff_t kFewestBunched = 5;
    const auto shown =
        std::ranges::count_if(presents, [](const Present& one) { return one.shownMs > 0; });
    const auto bunched = std::ranges::count_if(
        presents, [](const Present& one) { return one.shownMs > 4 * one.frame.frameMs; });
    if (shown > 0 && std::ranges::any_of(presents, &Present::generated))
        return true;
    // A game that outruns its display is bunched too, but most of its frames are dropped.
    return bunched >= kFewestBunched && bunched * 10 >= shown &&
           shown * 10 >= std::ssize(presents) * 9;
}

void timeByDisplay(std::span<const Present> presents, Recording& recording)
{
    for (const Present& present : presents) {
        if (present.shownMs > 0)
            recording.frames.push_back({.frameMs = static_cast<float>(*present.shownMs)});
    }
    recording.header.known.set(columnIndex("frame_ms"));
    recording.remarks.emplace_back(
        "Some of its frames are generated, so frame times are those on the screen. CPU and GPU "
        "times, which are of whole bunches of frames, are not used.");
}

void timeByPresents(std::span<const Present> presents, PresentLog::Framing framing,
                    Recording& recording)
{
    recording.frames.reserve(presents.size());
    for (const Present& present : presents) {
        recording.frames.push_back(present.frame);
        recording.header.known |= present.known;
    }
    if (framing == PresentLog::Framing::Whole)
        return;
    const FrameRecord& first = recording.frames.front();
    float waitMs =
        recording.header.has("main_ms") ? std::max(first.frameMs - first.mainMs, 0.0F) : 0;
    for (FrameRecord& frame : recording.frames)
        std::swap(frame.swapMs, waitMs);
}

/// Lists the streams, and says which was taken if there was a choice.
void describeChoice(std::span<const Stream> streams, const Stream& taken, std::string_view wanted,
                    Recording& recording)
{
    if (taken.name().empty())
        return;
    recording.header.facts["process"] = taken.name();
    if (!taken.program.empty())
        recording.header.facts["game"] = taken.program;
    std::vector<std::string> others;
    for (const Stream& stream : streams) {
        recording.processes.push_back(
            {stream.name(), stream.selector(), stream.presents.size(), &stream == &taken});
        const std::string other = stream.program != taken.program ? stream.program
                                  : stream.processId != taken.processId
                                      ? "another " + stream.program
                                      : "another swap chain";
        constexpr std::size_t kMostNamed = 4;
        if (&stream != &taken && stream.answersTo(wanted) && others.size() < kMostNamed &&
            !std::ranges::contains(others, other))
            others.push_back(other);
    }
    if (!others.empty())
        recording.remarks.push_back(formatted(
            "This is {}. The log also has {}; --process or the Performance panel picks one.",
            taken.name(), listed(others)));
}

} // namespace

void Present::set(const Column& column, double value)
{
    column.write(frame, value);
    known.set(&column - columns().data());
}

void PresentLog::add(std::string_view program, std::string_view processId,
                     std::string_view swapChain, Present present)
{
    SwapChains& chains = m_processes[{std::string(program), std::string(processId)}];
    present.row = m_rows++;
    chains[std::string(swapChain)].push_back(present);
    if (chains.size() > kMostSwapChains)
        throw Error("one of its processes has over {} swap chains", kMostSwapChains);
}

Recording PresentLog::take(std::string_view wanted, Framing framing) &&
{
    if (m_processes.empty())
        throw Error("it holds no frames");
    std::vector<Stream> streams;
    for (auto& [process, byAddress] : m_processes) {
        std::vector<Stream> chains;
        for (auto& [address, presents] : byAddress)
            chains.push_back({process.first, process.second, address, std::move(presents)});
        std::ranges::move(joinChains(std::move(chains)), std::back_inserter(streams));
    }
    std::ranges::stable_sort(streams, std::greater(), [](const Stream& stream) {
        return std::pair(!sameName(stream.program, kCompositor), stream.presents.size());
    });
    const auto taken = std::ranges::find_if(
        streams, [&](const Stream& stream) { return stream.answersTo(wanted); });
    if (taken == streams.end())
        throw Error("it has no process \"{}\"; it has {}", wanted, listed(streams, &Stream::name));
    Recording recording;
    recording.header.known.reset();
    describeChoice(streams, *taken, wanted, recording);
    if (hasGeneratedFrames(taken->presents))
        timeByDisplay(taken->presents, recording);
    else
        timeByPresents(taken->presents, framing, recording);
    return recording;
}

void layEndToEnd(Recording& recording)
{
    Seconds time{};
    for (FrameRecord& frame : recording.frames)
        frame.time = time += Seconds(frame.frameMs / 1000.0);
    recording.header.known.set(columnIndex("time_s"));
}

} // namespace sf
