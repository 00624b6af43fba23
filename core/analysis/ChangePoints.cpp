// Optimal partitioning under a capped square loss (Fearnhead and Rigaill's biweight loss), and then
// backward elimination of the cuts that Student's t does not bear out.

#include "analysis/ChangePoints.h"

#include "analysis/Difference.h"
#include "analysis/StudentsT.h"

#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <ranges>

namespace sf {
namespace {

constexpr std::size_t kFewestValues = 5;
constexpr std::size_t kShortestLevel = 2;

/// In deviations. A value that is further from its level counts as if it were only this far.
constexpr double kOutlierDistance = 3;

/// What a cut must save. It is more than one outlier costs, and less than two do.
constexpr double kCutPenalty = kOutlierDistance * kOutlierDistance + 1;

/// The chance that noise alone passes the test somewhere in a series.
constexpr double kFalseStepChance = 0.01;

/// From the differences between neighbours, of which a step or an outlier spoils only one or two.
double deviationOf(std::span<const double> values, bool counts)
{
    constexpr double kLeast = 0.002;
    constexpr double kMedianGap = 0.6745 * std::numbers::sqrt2;
    constexpr double kMeanGap = 2 * std::numbers::inv_sqrtpi;
    std::vector<double> gaps;
    for (std::size_t index = 1; index < values.size(); ++index)
        gaps.push_back(std::abs(values[index] - values[index - 1]));
    // Among whole numbers most neighbours may be equal, and the series be noisy all the same.
    const double median = medianOf(gaps);
    const double usual = median > 0 ? median / kMedianGap : statisticOf(gaps, {}) / kMeanGap;
    if (!counts)
        return std::max(usual, kLeast);
    // Counts of rare things, such as hitches, are all outliers. Only the greatest gap is left out.
    const double squares = std::inner_product(gaps.begin(), gaps.end(), gaps.begin(), 0.0) -
                           std::pow(std::ranges::max(gaps), 2);
    return std::max({usual, std::sqrt(std::max(squares, 0.0) / (gaps.size() - 1)), kLeast});
}

/// The values, with outliers drawn in to the median.
std::vector<double> winsorised(std::span<const double> values)
{
    const double median = medianOf(values);
    std::vector<double> drawnIn;
    for (const double value : values)
        drawnIn.push_back(std::clamp(value, median - kOutlierDistance, median + kOutlierDistance));
    return drawnIn;
}

double lossOf(std::span<const double> level)
{
    // So that an outlier between two levels goes to the nearer one.
    constexpr double kTieBreak = 0.01;
    const double median = medianOf(level);
    std::vector<double> usual;
    double loss = 0;
    for (const double value : level) {
        const double beyond = std::abs(value - median) - kOutlierDistance;
        if (beyond > 0)
            loss += kOutlierDistance * kOutlierDistance + kTieBreak * std::log1p(beyond);
        else
            usual.push_back(value);
    }
    return usual.empty() ? loss : loss + squaresAboutMean(usual);
}

/// Where each level begins, and then the end.
std::vector<std::size_t> bestBoundsOf(std::span<const double> scores)
{
    std::vector<double> least(scores.size() + 1, std::numeric_limits<double>::infinity());
    std::vector<std::size_t> lastBegins(scores.size() + 1);
    least[0] = 0;
    for (std::size_t end = kShortestLevel; end <= scores.size(); ++end) {
        for (std::size_t begin = 0; begin + kShortestLevel <= end; ++begin) {
            const double loss =
                least[begin] + kCutPenalty + lossOf(scores.subspan(begin, end - begin));
            if (loss < least[end]) {
                least[end] = loss;
                lastBegins[end] = begin;
            }
        }
    }
    std::vector<std::size_t> bounds{scores.size()};
    while (bounds.front() > 0)
        bounds.insert(bounds.begin(), lastBegins[bounds.front()]);
    return bounds;
}

/// What is left of the squares about the mean once a straight line is fitted.
double squaresAboutLine(std::span<const double> values)
{
    const double count = values.size();
    const double mean = statisticOf(values, {});
    double products = 0;
    for (std::size_t index = 0; index < values.size(); ++index)
        products += (index - (count - 1) / 2) * (values[index] - mean);
    return squaresAboutMean(values) - products * products / (count * (count * count - 1) / 12);
}

/// A series cut into levels. Cut n lies between levels n - 1 and n.
class Partition {
public:
    Partition(std::span<const double> values, double leastShare)
        : m_values(values), m_leastShare(leastShare), m_scores(values.begin(), values.end())
    {
        // The noise in a time is a share of it.
        const bool counts = std::ranges::min(values) <= 0;
        if (!counts)
            std::ranges::transform(values, m_scores.begin(), [](double x) { return std::log(x); });
        const double deviation = deviationOf(m_scores, counts);
        for (double& score : m_scores)
            score /= deviation;
        m_bounds = bestBoundsOf(m_scores);
        while (dropWeakestCut()) {
        }
    }

    ChangePoints changePoints() const
    {
        ChangePoints found;
        for (std::size_t cut = 1; cut < levels(); ++cut)
            found.steps.push_back(stepAt(cut));
        const double distance = m_scores.back() - medianOf(level(m_scores, levels() - 1));
        found.lastStandsOut = std::abs(distance) > leastDifference() &&
                              matters(medianOf(level(m_values, levels() - 1)), m_values.back());
        return found;
    }

private:
    std::size_t levels() const { return m_bounds.size() - 1; }

    std::span<const double> level(std::span<const double> series, std::size_t index) const
    {
        return series.subspan(m_bounds[index], m_bounds[index + 1] - m_bounds[index]);
    }

    ChangePoint stepAt(std::size_t cut) const
    {
        return {m_bounds[cut], medianOf(level(m_values, cut - 1)), medianOf(level(m_values, cut))};
    }

    bool matters(double before, double after) const
    {
        return std::abs(after - before) > m_leastShare * before;
    }

    /// How far one score may be from its level by chance, anywhere in the series.
    double leastDifference() const
    {
        double squares = 0;
        for (std::size_t index = 0; index < levels(); ++index)
            squares += squaresAboutMean(winsorised(level(m_scores, index)));
        const double freedom = m_scores.size() - levels();
        return studentsT(freedom, kFalseStepChance / m_scores.size()) *
               std::sqrt(squares / freedom);
    }

    /// Over 1 if the cut is a step.
    double strengthOf(std::size_t cut) const
    {
        const std::vector<double> before = winsorised(level(m_scores, cut - 1));
        const std::vector<double> after = winsorised(level(m_scores, cut));
        std::vector<double> both = before;
        both.append_range(after);
        const bool drift =
            squaresAboutLine(both) < squaresAboutMean(before) + squaresAboutMean(after);
        const double margin =
            leastDifference() * std::sqrt(1.0 / before.size() + 1.0 / after.size());
        const double strength =
            std::abs(statisticOf(after, {}) - statisticOf(before, {})) / std::max(margin, 1e-9);
        const ChangePoint step = stepAt(cut);
        // Cuts that change little go first, since a short level beside a step looks like a drift.
        if (!matters(step.before, step.after))
            return -1 / (1 + strength);
        return drift ? strength / (1 + strength) : strength;
    }

    bool dropWeakestCut()
    {
        if (levels() == 1)
            return false;
        const std::size_t weakest =
            std::ranges::min(std::views::iota(std::size_t{1}, levels()), {},
                             [&](std::size_t cut) { return strengthOf(cut); });
        if (strengthOf(weakest) > 1)
            return false;
        m_bounds.erase(m_bounds.begin() + static_cast<std::ptrdiff_t>(weakest));
        return true;
    }

    std::span<const double> m_values;
    double m_leastShare;
    std::vector<double> m_scores; ///< The values in deviations of their noise.
    std::vector<std::size_t> m_bounds;
};

} // namespace

ChangePoints findChangePoints(std::span<const double> values, double leastShare)
{
    return values.size() < kFewestValues ? ChangePoints()
                                         : Partition(values, leastShare).changePoints();
}

} // namespace sf
