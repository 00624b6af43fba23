#include "core/WayFinder.h"

#include <queue>
#include <set>

namespace sf::test {

bool atRest(const Avatar& avatar)
{
    return avatar.body().grounded() && glm::length(avatar.body().velocity()) < 0.01F;
}

void Stride::take(const std::function<bool(const MoveInput&)>& step) const
{
    constexpr int kLongestFall = 240;
    for (int count = 0; count < held; ++count)
        step({direction, run, jump && count == 0});
    for (int count = 0; count < kLongestFall && !step({}); ++count) {
    }
}

Stride WayFinder::tried(Vec3 from, Stride stride)
{
    m_avatar.placeAt(from, 0);
    // Being placed can lift it out of a tight spot, which no player could do.
    if (glm::distance(m_avatar.body().feet(), from) > 0.05F)
        return {.end = from};
    stride.take([this](const MoveInput& input) {
        m_avatar.step(input);
        return atRest(m_avatar);
    });
    stride.end = m_avatar.body().feet();
    return stride;
}

/// It jumps only where walking is stopped short, or falls.
std::vector<Stride> WayFinder::stridesFrom(Vec3 feet, bool far)
{
    const int ways = far ? 8 : 12;
    const bool slow = feet.y < m_world->waterAt(feet);
    std::vector<Stride> strides;
    for (int way = 0; way < ways; ++way) {
        const Vec2 direction = directionOf(2 * kPi * way / ways);
        const Stride walk = tried(feet, {direction, (far ? 32 : 16) + (slow ? 12 : 0), far});
        strides.push_back(walk);
        const bool stopped = glm::dot(flat(walk.end - feet), direction) < (far ? 2 : 0.5F);
        if (!stopped && (far || walk.end.y > feet.y - 0.5F))
            continue;
        for (const int held : {24, 40})
            strides.push_back(tried(feet, {direction, held, false, true}));
    }
    return strides;
}

std::optional<std::vector<Stride>> WayFinder::find(Vec3 from, Vec3 to, float within)
{
    constexpr std::size_t kMostStops = 6000;
    constexpr float kFar = 24;
    struct Stop {
        Stride stride;
        std::size_t before;
    };
    const auto isFar = [&](Vec3 feet) {
        return glm::distance(flat(feet), flat(to)) > kFar &&
               feet.y < m_world->onSurface(flat(feet)).y + 0.5F;
    };
    std::vector<Stop> stops{{{.end = from}, 0}};
    std::set<std::array<int, 4>> seen;
    std::priority_queue<std::pair<float, std::size_t>> open;
    for (open.emplace(0, 0); !open.empty() && stops.size() < kMostStops;) {
        std::size_t index = open.top().second;
        open.pop();
        const Vec3 feet = stops[index].stride.end;
        if (glm::distance(feet, to) < within) {
            std::vector<Stride> way;
            for (; index > 0; index = stops[index].before)
                way.push_back(stops[index].stride);
            std::ranges::reverse(way);
            return way;
        }
        for (const Stride& stride : stridesFrom(feet, isFar(feet))) {
            const bool far = isFar(stride.end);
            const Cell cell = cellOf(flat(stride.end), far ? 2.5F : 0.7F);
            if (!seen.insert({cell.x, cell.y, static_cast<int>(stride.end.y * 1.5F), far}).second)
                continue;
            // Height is harder to come by than distance.
            const Vec3 left = to - stride.end;
            open.emplace(-glm::length(flat(left)) - 3 * std::abs(left.y), stops.size());
            stops.push_back({stride, index});
        }
    }
    return std::nullopt;
}

} // namespace sf::test
