#pragma once

#include "author/Checker.h"
#include "widgets/Controls.h"

#include <QBoxLayout>
#include <QProgressBar>

namespace sf {

/// How far a checker has got, with a button that cancels it or starts it again.
class CheckBar : public QWidget {
public:
    explicit CheckBar(Checker& checker) : m_checker(checker)
    {
        m_progress->setAccessibleName(Checker::tr("The sweep's progress"));
        m_progress->setTextVisible(false);
        m_progress->setFixedSize(70, 8);
        connect(m_button, &QToolButton::clicked, this, [this] {
            running() ? m_checker.cancel() : m_checker.restart();
            follow();
        });
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(m_progress);
        layout->addWidget(m_button);
    }

    /// Call while it is in sight. That starts the checks.
    void follow()
    {
        m_checker.want();
        m_progress->setVisible(running());
        m_progress->setValue(qRound(100 * m_checker.progress()));
        m_button->setText(running() ? Checker::tr("Cancel") : Checker::tr("Sweep"));
    }

private:
    bool running() const { return m_checker.state() == Checker::State::Running; }

    Checker& m_checker;
    QProgressBar* m_progress = new QProgressBar;
    QToolButton* m_button =
        makeButton(Checker::tr("Sweep"), Checker::tr("Take the census all over the world"));
};

} // namespace sf
