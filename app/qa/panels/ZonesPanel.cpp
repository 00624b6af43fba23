#include "qa/panels/ZonesPanel.h"

#include "report/Report.h"
#include "text/Format.h"

#include <QSplitter>

namespace sf {
namespace {

enum ZoneColumn : int { ZoneName, ZoneSelf, ZoneUsual, ZoneTotal };

/// Of a range, only the zones that last this share of it are drawn.
constexpr double kLeastDrawnShare = 1e-5;

FlameView::Contents flameOf(const QString& title, const FrameRecord& frame, FrameZones zones)
{
    const Seconds begin = frame.began();
    FlameView::Contents flame{title.arg(formatMs(frame.frameMs)),
                              std::move(zones),
                              {begin, frame.time},
                              {begin, frame.time}};
    flame.fit();
    return flame;
}

QString nameOf(const ZoneProfile::Key& key)
{
    const QString label = stringOf(kZoneLabels[std::to_underlying(key.first.leaf())]);
    const QString name = key.first.thread == ZoneThread::Gpu ? tr("GPU") : label;
    return key.second.empty() ? name : QString("%1: %2").arg(name, stringOf(key.second));
}

} // namespace

ZonesPanel::ZonesPanel(QaWorkspace& qa)
    : Panel(1010ms),
      m_qa(qa),
      m_table(new Table("Self times",
                        {Table::text(tr("Zone")),
                         Table::figures(tr("Self, ms"), "000.00",
                                        tr("Milliseconds in a frame, without the zones inside it")),
                         Table::figures(tr("Usual"), "00.00", tr("The same in a usual frame")),
                         Table::figures(tr("Total"), "000.00",
                                        tr("Milliseconds in a frame, with the zones inside it"))}))
{
    m_table->setSortable(ZoneSelf);
    const auto pointOut = [this](int row) {
        const auto& [path, subject] = m_keys[row];
        for (FlameView* flame : {m_flame, m_usualFlame})
            flame->pointOut(path.thread, path.leaf(), subject);
    };
    connect(m_table, &Table::clicked, this, [=](const QModelIndex& at) { pointOut(at.row()); });
    connect(m_table, &Table::rowEntered, this, pointOut);
    connect(m_table, &Table::sortChanged, this, &ZonesPanel::showRows);
    connect(&qa, &QaWorkspace::selected, this, &Panel::hurry);
    connect(&qa, &QaWorkspace::opened, this, [this] {
        m_shown.reset();
        hurry();
    });

    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    for (QWidget* part : std::initializer_list<QWidget*>{m_flame, m_usualFlame, m_table})
        splitter->addWidget(part);
    splitter->setSizes({4400, 2200, 3400});
    setColumn({{splitter, 1}});
}

void ZonesPanel::addUsual(Study& study, const Timeline& timeline, std::size_t index)
{
    FrameZones zones = zonesOf(timeline, index, index + 1).front();
    study.usual.add(zones);
    study.usualFlame = flameOf(tr("A usual frame, %1"), timeline.frames[index], std::move(zones));
}

ZonesPanel::Study ZonesPanel::studyFrame(const Timeline& timeline, std::size_t index)
{
    Study study;
    FrameZones zones = zonesOf(timeline, index, index + 1).front();
    study.profile.add(zones);
    study.flame =
        flameOf(tr("The frame at %1, %2").arg(stringOf(formatInstant(timeline.frames[index].time))),
                timeline.frames[index], std::move(zones));
    if (const std::optional<std::size_t> usual = usualFrameNear(timeline, index))
        addUsual(study, timeline, *usual);
    return study;
}

ZonesPanel::Study ZonesPanel::studyRange(const Timeline& range)
{
    Study study;
    const FrameRecord& first = range.frames.front();
    FlameView::Contents& flame = study.flame;
    flame.range = {first.began(), range.frames.back().time};
    const Seconds begin = flame.range.first;
    const double leastMs =
        1000 * kLeastDrawnShare * (flame.range.second - flame.range.first).count();

    std::vector<std::pair<float, std::size_t>> lengths;
    forEachFramesZones(range, [&](const FrameRecord& frame, const FrameZones& zones) {
        if (frame.judged()) {
            study.profile.add(zones);
            lengths.emplace_back(frame.frameMs, flame.frameEnds.size());
        }
        flame.frameEnds.push_back(frame.time);
        std::ranges::copy_if(zones, std::back_inserter(flame.spans),
                             [&](const ZoneSpan& span) { return span.ms >= leastMs; });
    });
    flame.fit();
    flame.title = tr("From %1. The table has the mean of its %2 frames of play")
                      .arg(stringOf(formatMoment(begin)), formatCount(std::ssize(lengths)));
    if (!lengths.empty()) {
        std::ranges::nth_element(lengths, lengths.begin() + std::ssize(lengths) / 2);
        addUsual(study, range, lengths[lengths.size() / 2].second);
    }
    return study;
}

void ZonesPanel::refresh()
{
    const Timeline all = m_qa.timeline();
    if (all.frames.empty())
        return;
    m_flame->setPlaceholder(all.details ? tr("No zones were kept of this frame.")
                                        : tr("This recording is older than zones, or another "
                                             "tool's. Performance has its phases."));

    if (const std::optional<QaWorkspace::Range> range = m_qa.selection();
        range && !all.between(range->first, range->second).frames.empty()) {
        if (std::exchange(m_shown, range) == range)
            return;
        return m_tasks.run(
            [stretch = all.between(range->first, range->second).copy()] {
                return studyRange(stretch.timeline());
            },
            [this, range](Study study) {
                if (m_shown == range)
                    present(std::move(study));
            });
    }

    std::size_t index = all.frameAt(m_qa.playhead().time().value_or(all.frames.back().time));
    if (!m_qa.playhead().time() || m_qa.playhead().following()) {
        // The newest frames do not have the GPU's zones yet, and what is being pointed at holds
        // still.
        if (underMouse() && m_shown)
            return;
        const std::size_t newest = index -= std::min(index, kGpuTimerDelay);
        for (std::size_t other = all.frameAt(all.frames[newest].time - 1s); other < newest; ++other)
            index = all.frames[other].frameMs > all.frames[index].frameMs ? other : index;
    }
    if (const QaWorkspace::Range one(all.frames[index].time, all.frames[index].time);
        std::exchange(m_shown, one) != one)
        present(studyFrame(all, index));
}

void ZonesPanel::present(Study study)
{
    // Two frames are drawn to one scale, as far as the narrower view allows.
    if (auto& [first, last] = study.usualFlame.range;
        study.flame.frameEnds.size() == 2 && study.profile.frames() == 1)
        last = std::max(last, first + (study.flame.range.second - study.flame.range.first) *
                                          m_usualFlame->plot().width() /
                                          std::max(m_flame->plot().width(), 1));

    FlameView::Lanes lanes{};
    study.flame.include(lanes);
    study.usualFlame.include(lanes);
    m_flame->setContents(std::move(study.flame), lanes);
    m_usualFlame->setContents(std::move(study.usualFlame), lanes);
    m_profile = std::move(study.profile);
    m_usual = std::move(study.usual);
    showRows();
}

void ZonesPanel::showRows()
{
    constexpr std::size_t kMostZoneRows = 300;
    const auto figureOf = [this](const ZoneProfile::Key& key, int column) {
        return column == ZoneTotal ? m_profile[key].totalMs
                                   : (column == ZoneSelf ? m_profile : m_usual)[key].selfMs;
    };
    m_keys = m_profile.bySelfTime(kMostZoneRows);
    m_table->sort(m_keys, [&](const ZoneProfile::Key& key, int column) {
        return column == ZoneName ? std::pair(nameOf(key), 0.0)
                                  : std::pair(QString(), figureOf(key, column));
    });

    std::vector<TableModel::Row> rows;
    for (const ZoneProfile::Key& key : m_keys) {
        const auto cell = [&](int column) {
            return TableModel::Cell{QString::number(figureOf(key, column), 'f', 2)};
        };
        rows.push_back(
            {{{nameOf(key)}, cell(ZoneSelf), cell(ZoneUsual), cell(ZoneTotal)},
             TableModel::Emphasis::Plain,
             tr("%1: %2. In milliseconds a frame; self time leaves out the zones inside it")
                 .arg(nameIn(kZoneThreadNames, key.first.thread), stringOf(key.first.name()))});
    }
    m_table->setRows(std::move(rows));
}

} // namespace sf
