#pragma once

#include "author/WorldChecker.h"
#include "widgets/LandMap.h"

namespace sf {

/// A heat map of one metric's worst case in each square that a checker has swept.
class BudgetMap : public LandMap {
    Q_OBJECT

public:
    BudgetMap(const FrameLoop& game, const WorldChecker& checker);

    void setMetric(Metric metric) { m_metric = metric; }
    Metric shownMetric() const { return m_metric; }

    /// The worst of those that were taken in the square that holds a point.
    const ViewSample* surveyAt(Vec2 point) const;
    const ViewSample* hottest() const;
    void mark(std::optional<Place> view) { m_marked = std::move(view); }

    static QString format(Metric metric, std::int64_t amount);

protected:
    void paintWorld(QPainter& painter) override;
    void paintLabels(QPainter& painter) override;
    QString describe(Vec2 point) const override;

private:
    /// The amount at the hot end of the scale.
    std::int64_t fullScale() const;

    const WorldChecker& m_checker;
    Metric m_metric = Metric::Triangles;
    std::optional<Place> m_marked;
};

} // namespace sf
