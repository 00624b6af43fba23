#include "play/hud/LabelFeed.h"

#include "text/PlainText.h"

#include <QGuiApplication>
#include <QPainter>

namespace sf {
namespace {

constexpr QColor kNight{0x2A, 0x20, 0x1C};
constexpr QColor kPlate{0x2A, 0x20, 0x1C, 0xB8};
constexpr QColor kPaper{0xF6, 0xF1, 0xE7};
constexpr Seconds kShortestBubble{4};
constexpr Seconds kLongestBubble{10};

/// In points. Any higher, and it would not be clear whose label it is.
constexpr qreal kHighestLift = 75;
constexpr float kLiftRate = 9;

struct Style {
    int textSize;
    int widest;
    QMargins padding;
    int tail;
    QColor ground;
    QColor ink;
};

constexpr Style kName{12, 170, {6, 1, 6, 1}, 0, kPlate, kPaper};
constexpr Style kBubble{13, 220, {9, 5, 9, 5}, 7, kPaper, kNight};

QImage paint(const QString& text, Style style, qreal textScale, qreal pixelsPerPoint)
{
    style.textSize = qRound(style.textSize * textScale);
    style.widest = qRound(style.widest * textScale);
    QFont font = QGuiApplication::font();
    font.setPixelSize(style.textSize);
    const QFontMetrics metrics(font);
    const bool wraps = style.tail > 0;
    const QString shown = wraps ? text : metrics.elidedText(text, Qt::ElideRight, style.widest);
    const auto measure = [&](int flags) {
        return metrics.boundingRect({0, 0, style.widest, 0}, flags, shown).size();
    };
    int flags = Qt::AlignCenter | (wraps ? Qt::TextWordWrap : Qt::TextSingleLine);
    if (wraps && measure(flags).width() > style.widest)
        flags = Qt::AlignCenter | Qt::TextWrapAnywhere;
    const QRect plate({}, measure(flags).grownBy(style.padding));

    QImage image((plate.size() + QSize(0, style.tail)) * pixelsPerPoint,
                 QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelsPerPoint);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(style.ground);
    painter.drawRoundedRect(plate, 7, 7);
    const qreal tail = style.tail;
    painter.drawPolygon(QPolygonF({{-tail, -1}, {tail, -1}, {0, tail}})
                            .translated(plate.width() / 2.0, plate.height()));
    painter.setFont(font);
    painter.setPen(style.ink);
    painter.drawText(plate.marginsRemoved(style.padding), flags, shown);
    return image;
}

QImage paintMark(qreal textScale, qreal pixelsPerPoint)
{
    constexpr QColor kGold{0xFF, 0xD2, 0x7D};
    const qreal half = std::round(10 * textScale);
    QImage image((QSizeF(2 * half, 2.6 * half) * pixelsPerPoint).toSize(),
                 QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelsPerPoint);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(kNight, 1.5));
    painter.setBrush(kGold);
    painter.drawPolygon(
        QPolygonF({{half, 1}, {2 * half - 1, half}, {half, 2.6 * half - 2}, {1, half}}));
    return image;
}

} // namespace

LabelFeed::LabelFeed(FrameLoop& game) : m_runtime(game.runtime()), m_viewport(game.viewport())
{
    connect(&game, &FrameLoop::presented, this, &LabelFeed::refresh);
}

void LabelFeed::refresh()
{
    const qreal pixelsPerPoint = m_viewport.effectiveDevicePixelRatio();
    const qreal textScale = m_viewport.hud().textScale;
    if (m_pixelsPerPoint != pixelsPerPoint || m_textScale != textScale)
        m_pictures.clear();
    m_pixelsPerPoint = pixelsPerPoint;
    m_textScale = textScale;
    const Seconds now = m_runtime.realTime();
    const Seconds elapsed = now - std::exchange(m_refreshedAt, now);
    m_easing = m_runtime.still() ? 1 : easing(kLiftRate, static_cast<float>(elapsed.count()));
    m_labels.clear();
    m_taken.clear();
    std::swap(m_lifts, m_lastLifts);
    m_lifts.clear();

    const Frame& frame = m_runtime.frame();
    const std::optional<Vec2> spot = NameTags::spotOver(
        frame.player.avatar, frame.player.vehicle().has_value(), frame.eye().viewProjection());
    if (const std::optional<PlayerId> self = m_runtime.remotePlayers().self(); self && spot)
        label(*self, *spot, false);
    for (const NameTags::Tag& tag : m_runtime.nameTags().shown())
        label(tag.player, tag.spot, true);
    namePeople();
    markWaypoint();
    std::ranges::reverse(m_labels);
    m_numbers.addTo(m_labels, frame, m_viewport.size(), textScale, pixelsPerPoint);
    m_viewport.labels().setLabels(m_labels);
}

void LabelFeed::namePeople()
{
    constexpr float kNamedWithin = 10;
    constexpr int kMostNamed = 6;
    const Frame& frame = m_runtime.frame();
    int named = 0;
    for (const EntityHandle handle : m_runtime.entities().near()) {
        const Entity* person = m_runtime.entities().pool().find(handle);
        if (!person || person->kind != Entity::Kind::Person || !person->placed ||
            person->hidden() ||
            glm::distance(person->transform.position, frame.player.avatar.feet) > kNamedWithin)
            continue;
        const std::string& name = m_runtime.world().pieces[person->source].name;
        const Vec3 over =
            transformed(person->transform.matrix(), kUp * person->prefab->bounds.max.y) +
            kUp * 0.2F;
        const std::optional<Vec2> spot = spotOf(over);
        if (name != person->prefab->name && spot && ++named <= kMostNamed &&
            !m_runtime.player().collisionScene().castRay(frame.eye().position, over))
            standOn(*spot, pictureOf(Kind::Name, name));
    }
}

void LabelFeed::markWaypoint()
{
    constexpr float kLeastHeight = 1.2F;
    constexpr qreal kOverAName = 26;
    const Hud& hud = m_viewport.hud();
    const Waypoint waypoint = m_runtime.waypoint();
    if (!waypoint.step || !waypoint.point || !hud.shown || hud.forTools || hud.atBoard ||
        !m_runtime.playerCanAct() || m_runtime.story().conversation() ||
        m_runtime.combat().opponent() || m_viewport.menu().isOpen())
        return;
    if (const auto spot = spotOf(*waypoint.point + kUp * std::max(waypoint.height, kLeastHeight)))
        standOn(*spot, pictureOf(Kind::Mark, {}), kOverAName * m_textScale);
}

std::optional<Vec2> LabelFeed::spotOf(Vec3 point) const
{
    const Vec4 clip = m_runtime.frame().eye().viewProjection() * Vec4(point, 1);
    if (std::max(std::abs(clip.x), std::abs(clip.y)) >= clip.w)
        return std::nullopt;
    return Vec2(clip.x, -clip.y) / (2 * clip.w) + 0.5F;
}

void LabelFeed::standOn(Vec2 spot, const QImage& image, qreal lift)
{
    const QSizeF size = image.deviceIndependentSize();
    const QPointF corner(spot.x * m_viewport.width() - size.width() / 2,
                         spot.y * m_viewport.height() - size.height() - lift);
    // Text is sharp only on whole pixels.
    m_labels.push_back({image, QPointF((corner * m_pixelsPerPoint).toPoint()) / m_pixelsPerPoint});
}

void LabelFeed::label(PlayerId player, Vec2 spot, bool named)
{
    const std::string* who = nullptr;
    const std::string* speech = nullptr;
    if (const PastFrame* past = m_runtime.past()) {
        const std::span<const RosterEntry> roster =
            past->state ? past->state->roster : std::span<const RosterEntry>();
        const auto entry = std::ranges::find(roster, player, &RosterEntry::id);
        who = entry == roster.end() ? nullptr : &entry->name;
    } else if (const RemotePlayers::Member* member = m_runtime.remotePlayers().member(player)) {
        who = &member->identity.name;
        speech = speechOf(member->account);
    }
    if (!who)
        return;
    const std::array images{named ? pictureOf(Kind::Name, *who) : QImage(),
                            speech ? pictureOf(Kind::Bubble, *speech) : QImage()};
    const QSizeF name = images[0].deviceIndependentSize();
    const QSizeF bubble = images[1].deviceIndependentSize();
    QRectF both(0, 0, std::max(name.width(), bubble.width()), name.height() + bubble.height());
    both.translate(spot.x * m_viewport.width() - both.width() / 2,
                   spot.y * m_viewport.height() - both.height());
    qreal lift = liftFor(player, both);
    for (const QImage& image : images) {
        if (image.isNull())
            continue;
        standOn(spot, image, lift);
        lift += image.deviceIndependentSize().height();
    }
}

/// How far a label is raised to clear those of nearer players. It slides there.
qreal LabelFeed::liftFor(PlayerId player, const QRectF& wanted)
{
    qreal lift = 0;
    while (lift <= kHighestLift) {
        const auto inTheWay = std::ranges::find_if(m_taken, [&](const QRectF& taken) {
            return taken.intersects(wanted.translated(0, -lift));
        });
        if (inTheWay == m_taken.end())
            break;
        lift = wanted.bottom() - inTheWay->top() + 1;
    }
    lift = lift <= kHighestLift ? lift : 0;
    m_taken.push_back(wanted.translated(0, -lift));
    const auto last = std::ranges::find(m_lastLifts, player, &std::pair<PlayerId, qreal>::first);
    if (last != m_lastLifts.end())
        lift = std::lerp(last->second, lift, qreal{m_easing});
    return m_lifts.emplace_back(player, lift).second;
}

const std::string* LabelFeed::speechOf(AccountId account) const
{
    constexpr Seconds kPerByte{0.05};
    const RingBuffer<RemotePlayers::Line>& chat = m_runtime.remotePlayers().chat();
    for (std::size_t index = chat.size(); index > 0; --index) {
        const auto& [said, heardAt] = chat[index - 1];
        const Seconds age = m_runtime.realTime() - heardAt;
        if (age > kLongestBubble || m_runtime.remotePlayers().muted(account))
            break;
        if (said.account == account)
            return age < kShortestBubble + kPerByte * said.line.text.size() ? &said.line.text
                                                                            : nullptr;
    }
    return nullptr;
}

QImage LabelFeed::pictureOf(Kind kind, const std::string& text)
{
    const std::pair key(std::to_underlying(kind), text);
    if (const QImage* picture = m_pictures.object(key))
        return *picture;
    const QImage picture =
        kind == Kind::Mark ? paintMark(m_textScale, m_pixelsPerPoint)
        : kind == Kind::Name
            ? paint(plainLine(text, kLongestName), kName, m_textScale, m_pixelsPerPoint)
            : paint(plainLine(text, kLongestLine), kBubble, m_textScale, m_pixelsPerPoint);
    m_pictures.insert(key, new QImage(picture));
    return picture;
}

} // namespace sf
