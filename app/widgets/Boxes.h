// Rows and columns of widgets, written as lists.

#pragma once

#include <QBoxLayout>
#include <QWidget>

namespace sf {

/// A widget or a layout, and its stretch factor.
struct BoxItem {
    constexpr BoxItem(QObject* object, int factor = 0) : content(object), stretch(factor) {}

    QObject* content;
    int stretch;
};

/// Empty space that takes what the other items leave.
constexpr BoxItem kSpacer{nullptr};

/// A `QHBoxLayout` or `QVBoxLayout` with no margins. Given a `parent`, it becomes its layout.
template <typename Box>
Box* makeBox(std::initializer_list<BoxItem> items, QWidget* parent = nullptr)
{
    auto* box = new Box(parent);
    box->setContentsMargins({});
    for (const auto& [content, stretch] : items) {
        if (auto* widget = qobject_cast<QWidget*>(content))
            box->addWidget(widget, stretch);
        else if (auto* layout = qobject_cast<QLayout*>(content))
            box->addLayout(layout, stretch);
        else
            box->addStretch(stretch);
    }
    return box;
}

inline QHBoxLayout* makeRow(std::initializer_list<BoxItem> items, QWidget* parent = nullptr)
{
    return makeBox<QHBoxLayout>(items, parent);
}

} // namespace sf
