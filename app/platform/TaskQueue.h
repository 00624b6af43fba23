#pragma once

#include "base/Task.h"
#include "platform/Process.h"

#include <QCoreApplication>

namespace sf {

/// Does its owner's slow work in order and off the GUI thread, so that no frame waits for a disk.
/// Work that has been handed over is finished before this ends.
class TaskQueue : public QObject {
public:
    /// `then` is given the result on the caller's thread, unless this has ended by then.
    template <typename Work, typename Then>
    void run(Work work, Then then)
    {
        m_last = Task<>([this, earlier = std::move(m_last), work = std::move(work),
                         then = std::move(then)]() mutable {
            useBatchScheduling();
            earlier = {}; // Waits for it.
            auto finish = [then = std::move(then), result = Work(std::move(work))()]() mutable {
                then(std::move(result));
            };
            QMetaObject::invokeMethod(this, std::move(finish), Qt::QueuedConnection);
        });
    }

    /// Waits for all the work and its results, and for any work that those hand over.
    void finish()
    {
        while (m_last.valid()) {
            m_last = {};
            QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
        }
    }

private:
    Task<> m_last;
};

} // namespace sf
