#include "hud/Labeller.h"

#include "net/PlainText.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPainterPath>

#include <ranges>

namespace sf {
namespace {

constexpr QColor kNight{0x16, 0x1B, 0x24};
constexpr QColor kPlate{0x16, 0x1B, 0x24, 0xB8};
constexpr QColor kPaper{0xF6, 0xF1, 0xE7};
constexpr Seconds kShortestBubble{4};
constexpr Seconds kLongestBubble{10};

struct Style {
    int textSize;
    int widest;
    QMargins padding;
    int tail;
    QColor ground;
    QColor ink;
};

constexpr Style kName{11, 170, {6, 1, 6, 1}, 0, kPlate, kPaper};
constexpr Style kBubble{13, 220, {9, 5, 9, 5}, 7, kPaper, kNight};

QImage paint(const QString& text, const Style& style, qreal pixelsPerPoint)
{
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

} // namespace

Labeller::Labeller(Game& game) : m_runtime(game.runtime()), m_viewport(game.viewport())
{
    connect(&game, &Game::presented, this, &Labeller::refresh);
}

void Labeller::refresh()
{
    const qreal pixelsPerPoint = m_viewport.effectiveDevicePixelRatio();
    if (std::exchange(m_pixelsPerPoint, pixelsPerPoint) != pixelsPerPoint)
        m_pictures.clear();
    const Company& company = m_runtime.company();
    m_labels.clear();
    for (const NameTags::Tag& tag : m_runtime.nameTags().shown() | std::views::reverse) {
        if (const Company::Member* member = company.member(tag.player))
            label(tag.spot, *member, true);
    }
    const Frame& frame = m_runtime.frame();
    const Company::Member* self = company.self() ? company.member(*company.self()) : nullptr;
    const std::optional<Vec2> spot = NameTags::spotOver(
        frame.player.avatar, frame.player.aboard.has_value(), frame.camera.viewProjection());
    if (self && spot)
        label(*spot, *self, false);
    m_viewport.labels().setLabels(m_labels);
}

void Labeller::label(Vec2 spot, const Company::Member& member, bool named)
{
    QPointF bottom(spot.x * m_viewport.width(), spot.y * m_viewport.height());
    const auto stack = [&](const QImage& image) {
        const QSizeF size = image.deviceIndependentSize();
        bottom.ry() -= size.height() + 1;
        // Text is sharp only on whole pixels.
        const QPoint pixel = ((bottom - QPointF(size.width() / 2, 0)) * m_pixelsPerPoint).toPoint();
        m_labels.push_back({image, QPointF(pixel) / m_pixelsPerPoint});
    };
    if (named)
        stack(pictureOf(Kind::Name, member.identity.name));
    if (const std::string* speech = speechOf(member.account))
        stack(pictureOf(Kind::Bubble, *speech));
}

const std::string* Labeller::speechOf(AccountId account) const
{
    constexpr Seconds kPerByte{0.05};
    const Ring<Company::Line>& chat = m_runtime.company().chat();
    for (std::size_t index = chat.size(); index > 0; --index) {
        const auto& [said, heardAt] = chat[index - 1];
        const Seconds age = m_runtime.realTime() - heardAt;
        if (age > kLongestBubble || m_runtime.company().muted(account))
            break;
        if (said.account == account)
            return age < kShortestBubble + kPerByte * said.line.text.size() ? &said.line.text
                                                                            : nullptr;
    }
    return nullptr;
}

QImage Labeller::pictureOf(Kind kind, const std::string& text)
{
    const std::pair key(std::to_underlying(kind), text);
    if (const QImage* picture = m_pictures.object(key))
        return *picture;
    const QImage picture = kind == Kind::Name
                               ? paint(plainLine(text, kLongestName), kName, m_pixelsPerPoint)
                               : paint(plainLine(text, kLongestLine), kBubble, m_pixelsPerPoint);
    m_pictures.insert(key, new QImage(picture));
    return picture;
}

} // namespace sf
