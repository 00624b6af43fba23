#pragma once

#include "maps/MapBackground.h"
#include "runtime/Runtime.h"

namespace sf {

/// The round map in the HUD's corner, with north up.
class Minimap {
public:
    static constexpr int kPoints = 136;
    static constexpr float kLeastMove = 0.25F;

    /// `runtime` must outlive the minimap.
    explicit Minimap(const Runtime& runtime) : m_runtime(runtime) {}

    /// A new picture, or none if nothing on it has moved `kLeastMove` since the last.
    std::optional<QImage> sample(std::optional<Vec2> goal, qreal pixelsPerPoint);

    void outdate() { m_chart.outdate(); }

private:
    struct Marks {
        Vec2 player{};
        std::optional<Vec2> goal;
        std::array<std::optional<Vec2>, kMostVehicleKinds> parked;
        std::vector<Vec2> others;
        float reach = 0; ///< Metres from the middle to the rim.
        qreal pixelsPerPoint = 0;

        bool near(const Marks& other) const;
    };

    QImage paint() const;
    void paintMarks(QPainter& painter) const;

    const Runtime& m_runtime;
    MapBackground m_chart{1};
    Marks m_marks;
};

} // namespace sf
