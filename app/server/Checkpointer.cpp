#include "server/Checkpointer.h"

#include "server/Schema.h"

#include <condition_variable>

namespace sf {

Checkpointer::Checkpointer(const QString& path)
    : m_thread([path](const std::stop_token& stop) {
          std::optional<Database> database;
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any timer;
          // A passive checkpoint holds up no writer. What it cannot move now, the next one does.
          while (!timer.wait_for(lock, stop, kEvery, [&] { return stop.stop_requested(); }))
              std::ignore = attempt([&] {
                  if (!database)
                      database.emplace(path.toStdString(), Database::Access::Existing,
                                       std::chrono::seconds(0));
                  database->run("PRAGMA wal_checkpoint(PASSIVE)");
              });
      })
{
}

} // namespace sf
