#include "document/Merge.h"

#include <algorithm>
#include <span>

namespace sf {
namespace {

using Lines = std::vector<std::string_view>;

/// The search takes the square of this. Texts that differ in more lines count as one change.
constexpr int kMostLinesChanged = 2000;

/// The lines from `from` up to `to` of one text become those from `first` up to `last` of another.
struct LineChange {
    int from = 0;
    int to = 0;
    int first = 0;
    int last = 0;
};

Lines linesOf(std::string_view text)
{
    Lines lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

bool beginsATable(std::string_view line)
{
    const std::size_t first = line.find_first_not_of(" \t\r\n");
    return first == std::string_view::npos || (first == 0 && line[0] == '[');
}

/// Myers's shortest edit script, from the last change to the first.
std::vector<LineChange> changesBackwards(const Lines& a, const Lines& b)
{
    const int lengthA = static_cast<int>(a.size());
    const int lengthB = static_cast<int>(b.size());
    std::vector<std::vector<int>> farthest;
    const auto reach = [&](int edits, int diagonal) {
        return edits < 0 ? 0 : farthest[edits][(diagonal + edits) / 2];
    };
    const auto inserts = [&](int edits, int diagonal) {
        return diagonal == -edits || (diagonal != edits && reach(edits - 1, diagonal - 1) <
                                                               reach(edits - 1, diagonal + 1));
    };
    for (int edits = 0; edits <= kMostLinesChanged; ++edits) {
        farthest.emplace_back();
        for (int diagonal = -edits; diagonal <= edits; diagonal += 2) {
            int x = inserts(edits, diagonal) ? reach(edits - 1, diagonal + 1)
                                             : reach(edits - 1, diagonal - 1) + 1;
            while (x < lengthA && x - diagonal < lengthB && a[x] == b[x - diagonal])
                ++x;
            farthest.back().push_back(x);
            if (x < lengthA || x - diagonal < lengthB)
                continue;
            std::vector<LineChange> changes;
            for (int left = edits, on = diagonal; left > 0; --left) {
                const bool inserted = inserts(left, on);
                on += inserted ? 1 : -1;
                const int from = reach(left - 1, on);
                const LineChange one{from, from + !inserted, from - on, from - on + inserted};
                if (!changes.empty() && changes.back().from == one.to &&
                    changes.back().first == one.last)
                    changes.back() = {one.from, changes.back().to, one.first, changes.back().last};
                else
                    changes.push_back(one);
            }
            return changes;
        }
    }
    return {{0, lengthA, 0, lengthB}};
}

std::vector<LineChange> changesBetween(const Lines& a, const Lines& b)
{
    std::vector<LineChange> changes = changesBackwards(a, b);
    std::ranges::reverse(changes);
    // Tables begin alike, so one that comes or goes can seem to lie across two. It is slid back
    // whole.
    int free = 0;
    for (LineChange& change : changes) {
        const bool added = change.from == change.to;
        const Lines& lines = added ? b : a;
        const int begin = added ? change.first : change.from;
        const int end = added ? change.last : change.to;
        for (int back = 0; (added || change.first == change.last) && back <= change.from - free;
             ++back) {
            if (back > 0 && lines[begin - back] != lines[end - back])
                break;
            if (beginsATable(lines[begin - back])) {
                change = {change.from - back, change.to - back, change.first - back,
                          change.last - back};
                break;
            }
        }
        free = change.to;
    }
    return changes;
}

std::string_view textOf(const Lines& lines, int from, int to)
{
    return from == to ? std::string_view()
                      : std::string_view(lines[from].begin(), lines[to - 1].end());
}

struct Rewrite {
    int from = 0;
    int to = 0;
    std::string_view text;

    bool adds() const { return from == to; }
    bool opensATable() const { return text.starts_with('[') || text.contains("\n["); }
    /// Keys that are added to a table come before a table that is added after it.
    auto order() const { return std::tuple(from, to, opensATable()); }
    bool operator==(const Rewrite&) const = default;
};

bool clash(const Rewrite& first, const Rewrite& second)
{
    if (second.from != first.to)
        return second.from < first.to;
    // What is added beside something that was taken away may have belonged to it.
    const auto orphaned = [](const Rewrite& added, const Rewrite& gone) {
        return added.adds() && gone.text.empty() &&
               !beginsATable(added.text.substr(0, added.text.find('\n')));
    };
    const bool misplaced = first.adds() && second.adds() && first.opensATable() &&
                           !beginsATable(second.text.substr(0, second.text.find('\n')));
    return orphaned(second, first) || misplaced ||
           (!first.text.empty() && !first.text.ends_with('\n'));
}

} // namespace

std::vector<Hunk> differences(std::string_view before, std::string_view after)
{
    const Lines a = linesOf(before);
    const Lines b = linesOf(after);
    std::vector<Hunk> hunks;
    for (const LineChange& change : changesBetween(a, b)) {
        std::string_view gone = textOf(a, change.from, change.to);
        std::string_view come = textOf(b, change.first, change.last);
        const std::size_t head = std::ranges::mismatch(gone, come).in1 - gone.begin();
        gone.remove_prefix(head);
        come.remove_prefix(head);
        const std::size_t tail =
            std::mismatch(gone.rbegin(), gone.rend(), come.rbegin(), come.rend()).first -
            gone.rbegin();
        hunks.push_back({textOf(a, 0, change.from).size() + head, gone.size() - tail,
                         std::string(come.substr(0, come.size() - tail))});
    }
    return hunks;
}

std::optional<std::string> merged(std::string_view base, std::string_view mine,
                                  std::string_view theirs)
{
    const Lines lines = linesOf(base);
    std::vector<Rewrite> rewrites;
    for (const std::string_view side : {theirs, mine}) {
        const Lines own = linesOf(side);
        for (const LineChange& change : changesBetween(lines, own))
            rewrites.push_back({change.from, change.to, textOf(own, change.first, change.last)});
    }
    std::ranges::stable_sort(rewrites, {}, &Rewrite::order);
    rewrites.erase(std::ranges::unique(rewrites).begin(), rewrites.end());
    if (std::ranges::adjacent_find(rewrites, clash) != rewrites.end())
        return std::nullopt;
    std::string result;
    int copied = 0;
    for (const Rewrite& rewrite : rewrites) {
        result.append(textOf(lines, copied, rewrite.from)).append(rewrite.text);
        copied = rewrite.to;
    }
    return result.append(textOf(lines, copied, static_cast<int>(lines.size())));
}

} // namespace sf
