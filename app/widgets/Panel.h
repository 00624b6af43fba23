#pragma once

#include "base/Zone.h"
#include "widgets/Boxes.h"
#include "widgets/Controls.h"
#include "widgets/Table.h"

#include <QTimer>

namespace sf {

using namespace std::chrono_literals;

/// The contents of a dock. It pulls what it shows on a timer, and rests while out of sight.
class Panel : public QWidget {
    Q_OBJECT

public:
    explicit Panel(std::chrono::milliseconds interval)
    {
        // Coarse timers fire together, which would put every panel's cost into one frame.
        m_timer.setTimerType(Qt::PreciseTimer);
        m_timer.setInterval(interval);
        connect(&m_timer, &QTimer::timeout, this, &Panel::pull);
    }

    void setInSight(bool inSight)
    {
        if (!inSight) {
            m_timer.stop();
        } else if (!m_timer.isActive()) {
            m_timer.start();
            pull();
        }
    }

    /// Refreshes it now, if it is in sight.
    void hurry()
    {
        if (m_timer.isActive())
            pull();
    }

signals:
    void refreshed();

protected:
    static constexpr QMargins kMargins{8, 4, 8, 8};

    virtual void refresh() = 0;

    /// Lays the panel out from top to bottom. By default, the spacing is the style's.
    void setColumn(std::initializer_list<BoxItem> items, int spacing = -1)
    {
        auto* column = makeBox<QVBoxLayout>(items, this);
        column->setContentsMargins(kMargins);
        column->setSpacing(spacing);
    }

private:
    void pull()
    {
        const ZoneScope zone(Zone::Panel,
                             [this](ZoneSubject& text) { text << accessibleName().toStdString(); });
        refresh();
        emit refreshed();
    }

    QTimer m_timer;
};

} // namespace sf
