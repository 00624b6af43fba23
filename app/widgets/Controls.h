#pragma once

// The small widgets that the panels share.

#include "widgets/Caption.h"

#include <QToolButton>

namespace sf {

/// A click leaves the keyboard with the world.
inline QToolButton* makeButton(const QString& text, const QString& tip = {})
{
    auto* button = new QToolButton;
    button->setObjectName(text);
    button->setText(text);
    button->setToolTip(tip);
    // A sign says nothing when it is read out.
    if (text.size() == 1)
        button->setAccessibleName(tip);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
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
