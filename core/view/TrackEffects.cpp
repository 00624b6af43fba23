#include "view/TrackEffects.h"

#include "view/CombatEffects.h"

namespace sf {

namespace {

constexpr float kMarksLast = 14;
constexpr float kSmokeLasts = 1;
constexpr float kFarthestMark = 70;

void addMark(QuadBatch& quads, const Tracks::Mark& mark, float age)
{
    constexpr float kHalfWidth = 0.14F;
    const Vec3 half = lifted(rightOf(directionOf(headingOf(flat(mark.back)))) * kHalfWidth, 0);
    for (const Vec3 wheel : mark.wheels)
        quads.add({quads.clearOfGround(wheel - half), quads.clearOfGround(wheel + half),
                   quads.clearOfGround(wheel + mark.back + half),
                   quads.clearOfGround(wheel + mark.back - half)},
                  {rgb(0x1E1A18), 0.42F * ramp(kMarksLast, kMarksLast / 2, age)});
}

void addCrash(QuadBatch& quads, const Tracks::Crash& crash, float age, Colour daylight)
{
    constexpr float kLasts = 0.9F;
    const float share = age / kLasts;
    const float size = std::min(crash.speed / 14, 2.0F);
    Random random(std::bit_cast<Seed>(crash.born.count()));
    addSparks(quads, crash.at + kUp * 0.7F, random.next(), static_cast<int>(14 * size),
              2 + 2 * size, share * 1.5F, {rgb(0xFFC060), 1, 0.4F});
    for (int puff = 0; puff < 7 && share < 1; ++puff) {
        const Vec3 way =
            lifted(directionOf(random.between(0, 2 * kPi)) * 1.6F, random.between(0.3F, 1));
        quads.addGlow(crash.at + way * (0.6F + size * std::sqrt(share)), 0.6F + size * share,
                      {rgb(0xD8C8A8) * daylight, 0.8F * (1 - share)});
    }
}

} // namespace

void addTracks(const DrawListBuilder& builder, QuadBatch& quads)
{
    const Frame& frame = builder.frame;
    if (!frame.tracks)
        return;
    const auto ageOf = [&](const auto& it) {
        return static_cast<float>((frame.time - it.born).count());
    };
    const auto shows = [&](Vec3 at) {
        return frame.distanceTo(at) < kFarthestMark && builder.view.sees(at, 5);
    };
    const Colour daylight = frame.daylight.onSmoke();
    const RingBuffer<Tracks::Mark>& marks = frame.tracks->marks();
    for (std::size_t index = 0; index < marks.size(); ++index) {
        if (const float age = ageOf(marks[index]);
            age < kMarksLast && shows(marks[index].wheels[0]))
            addMark(quads, marks[index], age);
    }
    for (std::size_t index = 0; index < marks.size(); ++index) {
        const Tracks::Mark& mark = marks[index];
        const float share = std::max(ageOf(mark), 0.0F) / kSmokeLasts;
        const Vec3 wheel = mark.wheels[(marks.pushed() - marks.size() + index) % 2];
        if (share < 1 && shows(wheel))
            quads.addGlow(wheel + kUp * (0.3F + 0.9F * share), 0.45F + 0.9F * share,
                          {rgb(0xF2EEE6) * daylight, 0.75F * (1 - share)});
    }
    for (std::size_t index = 0; index < frame.tracks->crashes().size(); ++index) {
        const Tracks::Crash& crash = frame.tracks->crashes()[index];
        addCrash(quads, crash, std::max(ageOf(crash), 0.0F), daylight);
    }
}

} // namespace sf
