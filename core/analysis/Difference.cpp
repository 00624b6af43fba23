#include "analysis/Difference.h"

#include "analysis/StudentsT.h"
#include "perf/Percentiles.h"

#include <cassert>
#include <cmath>
#include <numeric>
#include <random>

namespace sf {
namespace {

constexpr int kResamples = 1000;

/// A percentile of a resample is found among at most this many of the run's values.
constexpr std::size_t kMostLevels = 4096;

/// A run cut into blocks, each reduced to what a statistic needs of it, so that a
/// resample costs the same however long the run is.
class Blocks {
public:
    Blocks(const Run& run, Statistic statistic) : m_statistic(statistic)
    {
        if (statistic.kind == Statistic::Kind::Percentile)
            chooseLevels(run.values);
        const std::size_t size = run.values.size();
        std::size_t first = 0;
        for (const double cut : run.cuts) {
            // A frame that outlasts a block stands in each one that it covers.
            const auto end = static_cast<std::size_t>(std::llround(cut * size));
            first = std::min(first, size - 1);
            add(run.values.subspan(first, std::max(end, first + 1) - first));
            first = end;
        }
        std::ranges::sort(m_descending, std::greater());
    }

    std::size_t count() const { return m_blocks.size(); }

    double resample(std::mt19937& random) const
    {
        std::vector<const Block*> drawn(count());
        double size = 0;
        double sum = 0;
        for (const Block*& block : drawn) {
            block = &m_blocks[random() % count()];
            size += block->size;
            sum += block->sum;
        }
        if (m_statistic.kind == Statistic::Kind::Mean)
            return sum / size;
        if (m_statistic.kind == Statistic::Kind::TailMean)
            return tailMeanOf(drawn, std::ceil(size * m_statistic.percent / 100));
        return *std::ranges::partition_point(m_levels, [&](const double& level) {
            double atMost = 0;
            for (const Block* block : drawn)
                atMost += block->atMost[&level - m_levels.data()];
            return atMost * 100 < size * m_statistic.percent;
        });
    }

private:
    struct Block {
        double size = 0;
        double sum = 0;
        std::vector<int> atMost; ///< How many of its values are no higher than each level.
    };

    double tailMeanOf(std::span<const Block* const> drawn, double wanted) const
    {
        std::vector<double> copies(count());
        for (const Block* block : drawn)
            ++copies[block - m_blocks.data()];
        double sum = 0;
        double left = wanted;
        for (auto next = m_descending.begin(); left > 0; ++next) {
            const double taken = std::min(copies[next->second], left);
            sum += taken * next->first;
            left -= taken;
        }
        return sum / wanted;
    }

    void chooseLevels(std::span<const double> values)
    {
        std::vector<double> sorted(values.begin(), values.end());
        std::ranges::sort(sorted);
        const std::size_t count = std::min(sorted.size(), kMostLevels);
        for (std::size_t level = 1; level <= count; ++level)
            m_levels.push_back(sorted[sorted.size() * level / count - 1]);
    }

    void add(std::span<const double> values)
    {
        Block block{static_cast<double>(values.size()), std::reduce(values.begin(), values.end()),
                    std::vector<int>(m_levels.size())};
        if (m_statistic.kind == Statistic::Kind::TailMean) {
            for (const double value : values)
                m_descending.emplace_back(value, count());
        } else if (m_statistic.kind == Statistic::Kind::Percentile) {
            for (const double value : values)
                ++block.atMost[std::ranges::lower_bound(m_levels, value) - m_levels.begin()];
            std::partial_sum(block.atMost.begin(), block.atMost.end(), block.atMost.begin());
        }
        m_blocks.push_back(std::move(block));
    }

    Statistic m_statistic;
    std::vector<double> m_levels;
    std::vector<std::pair<double, std::size_t>> m_descending; ///< Each value with its block.
    std::vector<Block> m_blocks;
};

std::vector<double> sortedChanges(std::span<const double> before, std::span<const double> after)
{
    std::vector<double> changes(before.size());
    std::ranges::transform(after, before, changes.begin(), std::minus());
    std::ranges::sort(changes);
    return changes;
}

} // namespace

double statisticOf(std::span<const double> values, Statistic statistic)
{
    if (statistic.kind == Statistic::Kind::Mean)
        return std::reduce(values.begin(), values.end()) / values.size();
    std::vector<double> scratch(values.begin(), values.end());
    if (statistic.kind == Statistic::Kind::Percentile)
        return percentileOf(scratch, statistic.percent);
    const std::ptrdiff_t highest = (std::ssize(scratch) * statistic.percent + 99) / 100;
    std::ranges::nth_element(scratch, scratch.end() - highest);
    return std::reduce(scratch.end() - highest, scratch.end()) / highest;
}

double medianOf(std::span<const double> values)
{
    std::vector<double> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    return std::midpoint(sorted[(sorted.size() - 1) / 2], sorted[sorted.size() / 2]);
}

double squaresAboutMean(std::span<const double> values)
{
    const double mean = statisticOf(values, {});
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    return squares;
}

Difference differenceByBlocks(const Run& before, const Run& after, Statistic statistic,
                              bool aligned)
{
    const Blocks first(before, statistic);
    const Blocks second(after, statistic);
    std::mt19937 random(before.values.size() + after.values.size());
    std::mt19937 twin = random;
    std::vector<double> changes(kResamples);
    for (double& change : changes) {
        const double earlier = first.resample(random);
        change = second.resample(aligned ? twin : random) - earlier;
    }
    std::ranges::sort(changes);
    Difference difference{statisticOf(before.values, statistic),
                          statisticOf(after.values, statistic)};
    // With few blocks a bootstrap is too sure of itself. This widens it about as Student's t would.
    const double widening = 1 + 2.0 / std::min(first.count(), second.count());
    const auto bound = [&](std::size_t index) {
        return difference.change() + (changes[index] - difference.change()) * widening;
    };
    difference.low = std::min(bound(kResamples / 40), difference.change());
    difference.high = std::max(bound(kResamples - 1 - kResamples / 40), difference.change());
    return difference;
}

PairedMedian medianOfPairs(std::span<const double> before, std::span<const double> after)
{
    const std::size_t pairs = before.size();
    assert(after.size() == pairs && pairs >= PairedMedian::kFewestPairs);
    const std::vector<double> changes = sortedChanges(before, after);
    // The sign test: as many are dropped from each end as chance puts there once in 40 times.
    std::size_t dropped = 0;
    double exactly = std::pow(0.5, pairs) * pairs;
    double atMost = std::pow(0.5, pairs) + exactly;
    while (atMost <= 0.025) {
        ++dropped;
        exactly *= static_cast<double>(pairs - dropped) / (dropped + 1);
        atMost += exactly;
    }
    return {statisticOf(before, kMedian), statisticOf(after, kMedian), medianOf(changes),
            changes[dropped], changes[pairs - 1 - dropped]};
}

Difference differenceByRuns(std::span<const double> before, std::span<const double> after)
{
    assert(!before.empty() && !after.empty() && before.size() + after.size() > 2);
    const auto varianceOf = [](std::span<const double> runs) {
        return squaresAboutMean(runs) / (runs.size() - 1);
    };
    const double first = varianceOf(before.size() > 1 ? before : after) / before.size();
    const double second = varianceOf(after.size() > 1 ? after : before) / after.size();
    double freedom = before.size() + after.size() - 2;
    if (before.size() > 1 && after.size() > 1 && first + second > 0) {
        freedom = std::pow(first + second, 2) /
                  (first * first / (before.size() - 1) + second * second / (after.size() - 1));
    }
    const double margin = studentsT(freedom, 0.05) * std::sqrt(first + second);
    Difference difference{statisticOf(before, {}), statisticOf(after, {})};
    difference.low = difference.change() - margin;
    difference.high = difference.change() + margin;
    difference.medianChange = medianOf(after) - medianOf(before);
    return difference;
}

Difference differenceByPairs(std::span<const double> before, std::span<const double> after)
{
    assert(before.size() == after.size() && before.size() >= 2);
    Difference difference{statisticOf(before, {}), statisticOf(after, {})};
    double squares = 0;
    for (std::size_t pair = 0; pair < before.size(); ++pair)
        squares += std::pow(after[pair] - before[pair] - difference.change(), 2);
    const std::size_t pairs = before.size();
    const double margin = studentsT(pairs - 1.0, 0.01) * std::sqrt(squares / (pairs - 1) / pairs);
    difference.low = difference.change() - margin;
    difference.high = difference.change() + margin;
    difference.medianChange = medianOf(sortedChanges(before, after));
    return difference;
}

} // namespace sf
