#pragma once

#include "protocol/Messages.h"
#include "store/Sql.h"

#include <CLI/CLI.hpp>
#include <expected>

namespace sf {

/// The commands that act on a room's database, whether or not its servers run.
class AdminCommands {
public:
    /// It must outlive the parsing of `app`.
    explicit AdminCommands(CLI::App& app);

    bool chosen() const { return static_cast<bool>(m_chosen); }

    /// Prints what was done.
    std::expected<void, QString> run(Sql& sql) const;

private:
    CLI::App& add(CLI::App& app, const char* name, const char* help,
                  std::function<Result<>(Sql&)> action);
    CLI::App& addOrder(CLI::App& app, const char* name, message::Order::Verb verb,
                       const char* help);
    Result<> giveOrder(Sql& sql, message::Order::Verb verb) const;
    Result<> listServers(Sql& sql) const;
    Result<> drain(Sql& sql) const;

    std::function<Result<>(Sql&)> m_chosen;
    message::Order m_order;
    std::string m_word; ///< "on" or "off"; or a server's address.
    bool m_asHost = false;
    bool m_undo = false;
    bool m_json = false;
};

} // namespace sf
