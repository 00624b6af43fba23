#include "author/PriceTag.h"

#include "author/ImageCodec.h"
#include "text/Format.h"

namespace sf {
namespace {

constexpr std::chrono::milliseconds kStill(80);
constexpr std::chrono::milliseconds kRest(500);

QString changeOf(std::int64_t before, std::int64_t after, bool bytes)
{
    const auto text = [bytes](std::int64_t amount) {
        return bytes ? formatBytes(amount) : formatCount(amount);
    };
    const QString sign = after > before ? "+" : "−";
    return text(after) +
           (after == before ? QString() : "  " + sign + text(std::abs(after - before)));
}

} // namespace

PriceTag::PriceTag(Editor& editor, const WorldReloader& files, Hud& hud)
    : m_editor(editor), m_files(files), m_hud(hud)
{
    m_linger.setSingleShot(true);
    m_linger.setInterval(std::chrono::seconds(5));
    connect(&m_linger, &QTimer::timeout, this, [this] { m_hud.priceCells = QStringList(); });
}

void PriceTag::follow(const Tool& tool)
{
    const std::optional<Proposal>& proposal = tool.proposal();
    const bool priced = proposal && !proposal->subject.empty();
    const std::size_t revision = m_editor.document().revision();
    if (priced && m_editor.upToDate() &&
        std::exchange(m_seen, {&tool, tool.proposals()}) != std::pair(&tool, tool.proposals())) {
        m_wanted = {m_editor.catalogue().world(), proposal->subject, proposal->region, revision};
        m_hud.priceStale = true;
        m_still.setRemainingTime(kStill);
    }
    if (priced)
        m_linger.stop();
    else if (!m_linger.isActive() && !m_hud.priceCells.value().isEmpty())
        m_linger.start();
    // While the pointer moves, it rests between prices and leaves the cores to the frames.
    if (m_busy || !m_wanted || !(m_rest.hasExpired() || m_still.hasExpired()))
        return;
    const Order order = *std::exchange(m_wanted, {});
    if (order.revision != revision)
        start(order, m_editor.document().unsaved());
    else if (const Result<Texts> texts = priced ? m_editor.trial(*proposal) : std::unexpected(""))
        start(order, *texts);
    else
        m_hud.priceCells = QStringList();
}

void PriceTag::start(const Order& order, Texts texts)
{
    m_busy = true;
    m_tasks.run(
        [order, texts = std::move(texts), address = m_files.latest().address, pricer = m_pricer,
         stop = m_stop.get_token()] {
            lowerThreadPriority(kLeftoversNiceness);
            const auto after =
                loadWorld(address, readPicture, order.before, texts).reading.playable();
            return after ? pricer->priceOf(order.before, *after, order.subject, order.region, stop)
                         : std::nullopt;
        },
        [this, stop = m_stop.get_token()](std::optional<Price> price) {
            m_busy = false;
            m_rest.setRemainingTime(kRest);
            m_price = stop.stop_requested() ? std::nullopt : std::move(price);
            show();
        });
}

void PriceTag::show()
{
    QStringList cells;
    QList<int> over;
    const std::array names{tr("Draw calls"), tr("Triangles"), tr("Memory"), tr("Lamps")};
    constexpr std::array kFigures{&Cost::drawCalls, &Cost::triangles, &Cost::memory, &Cost::lamps};
    if (m_price)
        cells << QString() << tr("Worst view")
              << (m_price->region.empty() ? QString() : stringOf(m_price->region).left(24));
    for (const auto [name, figure] :
         std::views::zip(names, kFigures) | std::views::take(m_price ? names.size() : 0)) {
        cells << name;
        for (const Price::Line* line : {&m_price->ofView, &m_price->ofRegion}) {
            const std::int64_t limit = line->limit.*figure;
            const bool beyond = limit > 0 && line->after.*figure > limit;
            if (beyond)
                over << static_cast<int>(cells.size());
            const QString text =
                changeOf(line->before.*figure, line->after.*figure, figure == &Cost::memory) +
                (beyond
                     ? tr("  over %1")
                           .arg(figure == &Cost::memory ? formatBytes(limit) : formatCount(limit))
                     : QString());
            cells << (line == &m_price->ofRegion && m_price->region.empty() ? QString() : text);
        }
    }
    m_hud.priceCells = cells;
    m_hud.priceOver = over;
    m_hud.priceStale = m_wanted.has_value();
}

void PriceTag::clear()
{
    std::exchange(m_stop, {}).request_stop();
    m_wanted.reset();
    m_price.reset();
    show();
    m_tasks.run([old = std::exchange(m_pricer, std::make_shared<Pricer>())] { return true; },
                [](bool) {});
}

} // namespace sf
