#pragma once

#include "author/WorldChecker.h"
#include "widgets/Boxes.h"
#include "widgets/Controls.h"

#include <QProgressBar>

namespace sf {

/// How far a checker has got, with a button that cancels it or starts it again.
class CheckBar : public QWidget {
public:
    explicit CheckBar(WorldChecker& checker) : m_checker(checker)
    {
        m_progress->setAccessibleName(tr("The sweep's progress"));
        m_progress->setTextVisible(false);
        m_progress->setFixedSize(70, 8);
        connect(m_button, &QToolButton::clicked, this, [this] {
            running() ? m_checker.cancel() : m_checker.restart();
            follow();
        });
        makeRow({m_progress, m_button}, this);
    }

    /// Call it regularly while the bar is visible. The first call starts the checks.
    void follow()
    {
        m_checker.want();
        m_progress->setVisible(running());
        m_progress->setValue(qRound(100 * m_checker.progress()));
        m_button->setText(running() ? tr("Cancel") : tr("Sweep"));
    }

private:
    bool running() const { return m_checker.state() == WorldChecker::State::Running; }

    WorldChecker& m_checker;
    QProgressBar* m_progress = new QProgressBar;
    QToolButton* m_button = makeButton(tr("Sweep"), tr("Take the census all over the world"));
};

} // namespace sf
