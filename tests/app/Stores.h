#pragma once

#include "daemon/Postgres.h"
#include "platform/Process.h"
#include "store/SqliteFile.h"
#include "store/Store.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <csignal>

namespace sf::test {

/// A room's store with no server round it. It writes what it was given when it ends.
struct OpenStore : Store {
    OpenStore(std::unique_ptr<Sql> sql, const World& world) : Store(std::move(sql), world, {}) {}
    OpenStore(const QString& folder, const World& world)
        : OpenStore(SqliteFile::open(folder).value(), world)
    {
    }
    ~OpenStore() override { finish(Seconds(5)); }

    Admission admit(const std::string& token = {})
    {
        std::optional<AccountTable::Claim> claim;
        ask([token](Sql&, AccountTable& accounts) { return accounts.claim({token}); },
            [&](const auto& answer) { claim = answer.value().value(); });
        std::ignore = QTest::qWaitFor([&] { return thread().deliver(), claim.has_value(); });
        seat(claim.value(), false);
        return claim->admission;
    }
};

/// A real PostgreSQL, as ./run cluster starts it.
class TestPostgres {
public:
    TestPostgres() { start(); }
    ~TestPostgres() { stop(); }

    /// Whether ./run has fetched it.
    static bool available() { return qEnvironmentVariableIsSet("STEADYFRAME_POSTGRES"); }

    std::string url() const
    {
        return "postgresql://steadyframe@/postgres?host=" + m_folder.path().toStdString();
    }
    std::unique_ptr<Sql> open() const { return Postgres::open(url()).value(); }

    void start()
    {
        m_process.setStandardErrorFile(m_folder.filePath("log"));
        tieToThisProcess(m_process);
        m_process.start(SOURCE_FOLDER "/tools/postgres", {m_folder.path()});
        const auto ready = [this] {
            QFile status(m_folder.filePath("data/postmaster.pid"));
            return status.open(QIODevice::ReadOnly) && status.readAll().contains("ready");
        };
        if (!QTest::qWaitFor(ready, 60'000))
            qFatal("PostgreSQL did not start");
    }

    /// With SIGQUIT it ends as in a crash, and recovers when it next starts.
    void stop(int signal = SIGINT)
    {
        if (m_process.processId() > 0)
            kill(static_cast<pid_t>(m_process.processId()), signal);
        std::ignore =
            QTest::qWaitFor([this] { return m_process.state() == QProcess::NotRunning; }, 30'000);
    }

    void empty() const
    {
        const std::unique_ptr<Sql> sql = open();
        sql->query("DROP SCHEMA public CASCADE");
        sql->query("CREATE SCHEMA public");
    }

private:
    QTemporaryDir m_folder;
    QProcess m_process;
};

} // namespace sf::test
