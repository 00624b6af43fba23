#include "widgets/Theme.h"

#include <QApplication>
#include <QDir>
#include <QFont>
#include <QFontDatabase>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>

namespace sf {
namespace {

// clang-format off
const Theme kDark{
    .window = 0x20252F, .plot = 0x161A22, .line = 0x353C4A, .text = 0xE4E7ED, .faint = 0x98A1B2,
    .accent = 0x3D6A9E, .land = 0x2F3742, .sea = 0x141E2E, .road = 0x566070,
    .frame = 0xF0F2F6, .gpu = 0xE69F00, .cpu = 0x56B4E9, .budget = 0xEE6677, .lamp = 0xFFC857,
    .selected = 0xFF4FD8, .swap = 0x9A7432,
    .phases = {0x8877DD, 0x88CCEE, 0xEE8866, 0x44AA99, 0x2F9950, 0x999933, 0xBBBBBB, 0xFFAABB, 0xDDCC77, 0xCC6677,
               0xAA4499, 0x4C7FC0},
    .states = {0x7B8494, 0x56B4E9, 0xE69F00, 0x2FC99A}};

const Theme kLight{
    .window = 0xEEF0F3, .plot = 0xFFFFFF, .line = 0xD0D5DD, .text = 0x1D232D, .faint = 0x5C6677,
    .accent = 0xBBD6F4, .land = 0xE6E8E2, .sea = 0xC5DAEA, .road = 0xBDB9AE,
    .frame = 0x1D232D, .gpu = 0xC97A00, .cpu = 0x0072B2, .budget = 0xCC3344, .lamp = 0xD98E00,
    .selected = 0xC4009A, .swap = 0xF0C987,
    .phases = {0x332288, 0x66B5DD, 0xDD7744, 0x44AA99, 0x117733, 0x999933, 0x888888, 0x882255, 0xD4BE55, 0xCC6677,
               0xAA4499, 0x4C7FC0},
    .states = {0x8D95A3, 0x0072B2, 0xE69F00, 0x009E73}};

// clang-format on

QPalette paletteOf(const Theme& colours)
{
    QPalette palette(colours.window, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                            QPalette::HighlightedText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.faint);
    }
    palette.setColor(QPalette::Base, colours.plot);
    palette.setColor(QPalette::ToolTipBase, colours.plot);
    palette.setColor(QPalette::Mid, colours.line);
    palette.setColor(QPalette::PlaceholderText, colours.faint);
    palette.setColor(QPalette::Highlight, colours.accent);
    return palette;
}

/// Docks have title bars of our own, and loading icons for Qt's took a tenth of the start.
class PlainFusion final : public QProxyStyle {
public:
    PlainFusion() : QProxyStyle("Fusion") {}

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option,
                       const QWidget* widget) const override
    {
        switch (icon) {
        case SP_TitleBarNormalButton:
        case SP_TitleBarCloseButton:
            return {};
        // Qt's arrows are black.
        case SP_ArrowBack:
            return iconOf(u'←');
        case SP_ArrowForward:
            return iconOf(u'→');
        case SP_FileDialogToParent:
            return iconOf(u'↑');
        default:
            return QProxyStyle::standardIcon(icon, option, widget);
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons
                   ? 0
                   : QProxyStyle::styleHint(hint, option, widget, data);
    }

private:
    static QIcon iconOf(QChar sign)
    {
        QPixmap picture(32, 32);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        QFont font;
        font.setPixelSize(28);
        painter.setFont(font);
        painter.setPen(theme().text);
        painter.drawText(picture.rect(), Qt::AlignCenter, sign);
        painter.end();
        return picture;
    }
};

QString styleSheetOf(const Theme& colours)
{
    return QString(R"(
        QMainWindow::separator { background: %1; width: 3px; height: 3px; }
        QToolBar { border: none; border-bottom: 1px solid %1; padding: 3px 6px; spacing: 3px; }
        QToolBar::separator { background: %1; width: 1px; margin: 4px 6px; }
        QToolButton { border: none; border-radius: 4px; padding: 3px 9px; }
        QToolButton:hover, QToolButton:focus { background: %1; }
        QToolButton:checked { background: %2; }
        QToolButton::menu-indicator { image: none; }
        QFileDialog QToolButton { padding: 2px; }
        QMenu { background: %3; border: 1px solid %1; padding: 4px; }
        QMenu::item { padding: 3px 12px 3px 6px; border-radius: 4px; }
        QMenu::item:selected { background: %2; }
        QMenu::item:disabled { color: %4; }
        QMenu::separator { background: %1; height: 1px; margin: 4px 6px; }
        QCheckBox::indicator { width: 9px; height: 9px; border: 1px solid %4; border-radius: 2px; }
        QCheckBox::indicator:checked { background: %5; border-color: %5; }
        sf--Panel QToolButton, #Buttons QToolButton, #transport QToolButton { border: 1px solid %1; padding: 2px 7px; }
        QTabBar::tab { background: none; color: %4; border: none; padding: 3px 10px; }
        QTabBar::tab:selected { background: %1; color: %5; border-radius: 4px; }
        QTabBar { qproperty-drawBase: 0; }
        #title QLabel { font-weight: bold; }
        #transport { border-bottom: none; border-top: 1px solid %1; }
        #title #moment { color: %6; font-weight: normal; }
        #title QToolButton { color: %4; padding: 0 3px; }
        QHeaderView::section { background: %3; color: %4; border: none; padding: 2px 4px;
                               border-bottom: 1px solid %1; }
    )")
        .arg(colours.line.name(), colours.accent.name(), colours.plot.name(), colours.faint.name(),
             colours.text.name(),
             colours.lamp.darker(colours.window.lightness() > 128 ? 150 : 100).name());
}

} // namespace

const Theme& themeOf(bool dark)
{
    return dark ? kDark : kLight;
}

const Theme& theme()
{
    return QApplication::palette().color(QPalette::Window) == kLight.window ? kLight : kDark;
}

void applyTheme(bool dark)
{
    const Theme& colours = themeOf(dark);
    QApplication::setStyle(new PlainFusion);
    QApplication::setPalette(paletteOf(colours));
    qApp->setStyleSheet(styleSheetOf(colours));
}

void paintFlag(QPainter& painter, QPoint top, const QColor& colour)
{
    for (int row = 0; row < 4; ++row)
        painter.fillRect(top.x() - 3 + row, top.y() + row, 7 - 2 * row, 1, colour);
}

void applyFont()
{
    // A package brings the font with it.
    const QString fonts = QCoreApplication::applicationDirPath() + "/../share/steadyframe/fonts";
    for (const QFileInfo& file : QDir(fonts).entryInfoList(QDir::Files))
        QFontDatabase::addApplicationFont(file.filePath());
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    font.setFeature("tnum", 1);
    QApplication::setFont(font);
}

} // namespace sf
