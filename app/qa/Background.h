#pragma once

#include "platform/Process.h"
#include <QCoreApplication>
#include <QThreadPool>

namespace sf {

/// A thread that does its owner's slow work in order, so that no frame waits for a disk. Work that
/// has been handed over is finished before this ends.
class Background : public QObject {
public:
    Background() { m_thread.setMaxThreadCount(1); }

    /// `then` is given the result on the caller's thread, unless this has ended by then.
    template <typename Work, typename Then>
    void run(Work work, Then then)
    {
        m_thread.start([this, work = std::move(work), then = std::move(then)]() mutable {
            makeThreadPatient();
            auto finish = [then = std::move(then), result = work()]() mutable {
                then(std::move(result));
            };
            QMetaObject::invokeMethod(this, std::move(finish), Qt::QueuedConnection);
        });
    }

    /// Waits for all the work and its results, and for any work that those hand over.
    void finish()
    {
        do {
            m_thread.waitForDone();
            QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
        } while (!m_thread.waitForDone(0));
        QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
    }

private:
    QThreadPool m_thread;
};

} // namespace sf
