#pragma once

// The small widgets that the panels share.

#include "text/Strings.h"
#include "widgets/Caption.h"

#include <QComboBox>
#include <QToolButton>

namespace sf {

/// A click leaves the keyboard with the world.
inline QToolButton* makeButton(const QString& text, const QString& tip = {})
{
    auto* button = new QToolButton;
    button->setObjectName(text);
    button->setText(text);
    button->setToolTip(tip);
    // A screen reader cannot make sense of a lone symbol.
    if (text.size() == 1)
        button->setAccessibleName(tip);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

/// Sets the name by which tests find a widget, the one that screen readers say, and its tip.
inline void setNames(QWidget* widget, const QString& name, const QString& spoken,
                     const QString& tip = {})
{
    widget->setObjectName(name);
    widget->setAccessibleName(spoken);
    widget->setToolTip(tip);
}

/// A click leaves the keyboard with the world.
inline QComboBox* makeComboBox(const QString& name, const QString& spoken, const QString& tip = {})
{
    auto* box = new QComboBox;
    setNames(box, name, spoken, tip);
    box->setFocusPolicy(Qt::TabFocus);
    return box;
}

/// For plain text that changes, and must not push its dock wider.
inline QLabel* makeCaption(const QString& name)
{
    auto* label = new Caption;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

} // namespace sf
