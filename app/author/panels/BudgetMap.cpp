#include "author/panels/BudgetMap.h"

#include "text/Format.h"
#include "widgets/Theme.h"

namespace sf {
namespace {

/// Dark blue to yellow, rising in lightness all the way, so that it reads without its hues.
QColor heatOf(float share)
{
    constexpr std::array kStops{rgb(0x2B2F77), rgb(0x2A78A0), rgb(0x35B08A), rgb(0xF6E545)};
    const float along = std::clamp(share, 0.0F, 0.999F) * (kStops.size() - 1);
    const auto stop = static_cast<std::size_t>(along);
    const Colour colour = glm::mix(kStops[stop], kStops[stop + 1], along - stop);
    return QColor::fromRgbF(colour.r, colour.g, colour.b);
}

} // namespace

BudgetMap::BudgetMap(const FrameLoop& game, const WorldChecker& checker)
    : LandMap(game), m_checker(checker)
{
    setAccessibleName(tr("Map of the costs"));
    showAll();
    connect(&game, &FrameLoop::worldReplaced, this, [this] { m_marked.reset(); });
}

QString BudgetMap::format(Metric metric, std::int64_t amount)
{
    return metric == Metric::Memory ? formatBytes(amount) : formatCount(amount);
}

const ViewSample* BudgetMap::surveyAt(Vec2 point) const
{
    const std::vector<ViewSample>& surveys = m_checker.surveys();
    const auto own = std::ranges::find_if(
        surveys, [&](const ViewSample& survey) { return survey.square.distanceTo(point) == 0; });
    const ViewSample* worst = own == surveys.end() ? nullptr : &*own;
    for (const ViewSample& survey : surveys) {
        if (worst && survey.square.min == worst->square.min &&
            survey[m_metric].amount > (*worst)[m_metric].amount)
            worst = &survey;
    }
    return worst;
}

const ViewSample* BudgetMap::hottest() const
{
    const std::vector<ViewSample>& surveys = m_checker.surveys();
    const auto found = std::ranges::max_element(
        surveys, {}, [this](const ViewSample& survey) { return survey[m_metric].amount; });
    return found == surveys.end() ? nullptr : &*found;
}

std::int64_t BudgetMap::fullScale() const
{
    const ViewSample* worst = hottest();
    return std::max<std::int64_t>(
        limitOf(runtime().world(), m_metric).value_or(worst ? (*worst)[m_metric].amount : 1), 1);
}

void BudgetMap::paintWorld(QPainter& painter)
{
    paintLand(painter);
    std::map<std::pair<float, float>, const ViewSample*> worstBySquare;
    const Rect shown = area();
    for (const ViewSample& survey : m_checker.surveys()) {
        if (!survey.square.overlaps(shown))
            continue;
        const ViewSample*& worst = worstBySquare[{survey.square.min.x, survey.square.min.y}];
        if (!worst || survey[m_metric].amount > (*worst)[m_metric].amount)
            worst = &survey;
    }
    const std::int64_t full = fullScale();
    for (const ViewSample* survey : std::views::values(worstBySquare)) {
        const std::int64_t amount = (*survey)[m_metric].amount;
        if (amount > 0)
            painter.fillRect(
                toQt(survey->square),
                withAlpha(amount > full ? theme().budget : heatOf(1.0F * amount / full), 0.8F));
    }
    if (m_marked) {
        const QPointF at = toQt(m_marked->at);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hairline(theme().text));
        painter.drawEllipse(at, 9 * metresPerPoint(), 9 * metresPerPoint());
        painter.drawLine(at, at + toQt(directionOf(m_marked->heading) * 22.0F * metresPerPoint()));
    }
}

void BudgetMap::paintLabels(QPainter& painter)
{
    paintCoordinates(painter);
    const int line = fontMetrics().height();
    const bool limited = limitOf(runtime().world(), m_metric).has_value();
    const QRect bar(width() - 126, height() - 12, 100, 6);
    QLinearGradient scale(bar.topLeft(), bar.topRight());
    for (const float share : {0.0F, 0.333F, 0.667F, 1.0F})
        scale.setColorAt(share, heatOf(share));
    painter.fillRect(bar.adjusted(-4, -line - 3, 26, 6), withAlpha(theme().plot, 0.8F));
    painter.fillRect(bar, scale);
    if (limited)
        painter.fillRect(bar.right() + 3, bar.top(), 18, bar.height(), theme().budget);
    const QRect above(bar.left(), bar.top() - line - 1, bar.width(), line);
    painter.setPen(theme().text);
    painter.drawText(above, Qt::AlignLeft, "0");
    painter.drawText(above, Qt::AlignRight, format(m_metric, fullScale()));
}

QString BudgetMap::describe(Vec2 point) const
{
    const ViewSample* survey = surveyAt(point);
    return survey ? tr("%1; click to go there").arg(format(m_metric, (*survey)[m_metric].amount))
                  : QString();
}

} // namespace sf
