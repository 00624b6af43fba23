#include "play/hud/DamageNumbers.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPainterPath>

namespace sf {
namespace {

constexpr int kMostNumbers = 32;
constexpr qreal kOutline = 2;

} // namespace

void DamageNumbers::addTo(std::vector<LabelLayer::Label>& labels, const Frame& frame,
                          QSizeF viewport, qreal textScale, qreal pixelsPerPoint)
{
    if (m_pixelsPerPoint != pixelsPerPoint || m_textScale != textScale)
        m_digits = {};
    m_pixelsPerPoint = pixelsPerPoint;
    m_textScale = textScale;
    const std::vector<CombatEffect>& effects = frame.combatView->effects;
    auto tooMany = std::ranges::count_if(effects, &CombatEffect::isBlow) - kMostNumbers;
    for (const CombatEffect& effect : effects) {
        if (!effect.isBlow() || tooMany-- > 0)
            continue;
        const Vec4 clip = frame.eye().viewProjection() * Vec4(effect.at + kUp * 0.5F, 1);
        if (clip.w < 1)
            continue;
        const float share = frame.combatView->ageOf(effect) / effect.lifetime;
        // The sign tells a wound from a blow without its colour.
        const std::string digits = std::to_string(
            effect.kind == CombatEffect::Kind::Suffered ? -effect.amount : effect.amount);
        const qreal advance =
            digitOf(effect.kind, '0').deviceIndependentSize().width() - 2 * kOutline;
        QPointF at((0.5 + clip.x / clip.w / 2) * viewport.width() -
                       advance * std::ssize(digits) / 2,
                   (0.5 - clip.y / clip.w / 2) * viewport.height());
        at += QPointF((unitOf(effect.seed) - 0.5) * 90 * std::sqrt(share),
                      -20 - 110 * share * (1.3 - share));
        for (const char digit : digits) {
            labels.push_back({digitOf(effect.kind, digit),
                              QPointF((at * pixelsPerPoint).toPoint()) / pixelsPerPoint});
            at.rx() += advance;
        }
    }
}

const QImage& DamageNumbers::digitOf(CombatEffect::Kind kind, char digit)
{
    constexpr std::array<std::pair<int, QRgb>, 3> kStyles{
        {{24, 0xFFE08A}, {15, 0xF6F1E7}, {22, 0xFF6A5C}}};
    QImage& image = m_digits[std::to_underlying(kind)][digit == '-' ? 10 : digit - '0'];
    if (!image.isNull())
        return image;
    const auto [size, colour] = kStyles[std::to_underlying(kind)];
    QFont font = QGuiApplication::font();
    font.setPixelSize(qRound(size * m_textScale));
    font.setBold(true);
    const QFontMetrics metrics(font);
    const QSizeF box =
        QSizeF(metrics.horizontalAdvance('0'), metrics.ascent()) + QSizeF(2, 3) * kOutline;
    QPainterPath path;
    const QString text = QChar(digit);
    path.addText((box.width() - metrics.horizontalAdvance(text)) / 2, metrics.ascent(), font, text);
    image = QImage((box * m_pixelsPerPoint).toSize(), QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(m_pixelsPerPoint);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(
        path, QPen(QColor(0x161B24), 2 * kOutline, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.fillPath(path, QColor(colour));
    return image;
}

} // namespace sf
