#include "server/Checkpointer.h"

#include "server/SqlConnection.h"

#include <condition_variable>

namespace sf {

Checkpointer::Checkpointer(const QString& path)
    : m_thread([path](const std::stop_token& stop) {
          SqlConnection database(path, {});
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any timer;
          // A passive checkpoint holds up no writer. What it cannot move now, the next one does.
          while (!timer.wait_for(lock, stop, kEvery, [&] { return stop.stop_requested(); }))
              std::ignore = database.run("PRAGMA wal_checkpoint(PASSIVE)");
      })
{
}

} // namespace sf
