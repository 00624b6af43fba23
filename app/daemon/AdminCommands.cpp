#include "daemon/AdminCommands.h"

#include "base/Counted.h"
#include "net/Address.h"
#include "store/AccountTable.h"
#include "store/Moderation.h"
#include "store/ServerTable.h"
#include "text/PlainText.h"

#include <QJsonArray>

#include <iostream>

namespace sf {
namespace {

using Verb = message::Order::Verb;

void printAccounts(const std::vector<message::Listed>& accounts)
{
    if (!accounts.empty())
        std::cout << formatted("{:>8}  {:<24}  {:<14}  {}\n", "Number", "Name", "Seen", "Standing");
    for (const message::Listed& account : accounts)
        std::cout << formatted(
            "{:>8}  {:<24}  {:<14}  {}{}{}{}\n", formatted("#{}", account.account),
            plainLine(account.name, kLongestName).toStdString(),
            account.online ? "online" : timeAgo(account.secondsAway),
            kRoleNames[std::to_underlying(account.standing.role)],
            account.allowed ? ", allowed" : "", account.standing.muted ? ", muted" : "",
            account.banned ? ", banned" : "");
}

QJsonObject jsonOf(const OrderResult& result)
{
    const message::Outcome& outcome = result.outcome;
    QJsonObject json{{"message", stringOf(outcome.text)}, {"allow_list", outcome.restricted}};
    if (!outcome.code.empty())
        json["code"] = stringOf(outcome.code);
    QJsonArray accounts;
    for (const message::Listed& account : result.accounts)
        accounts << QJsonObject{{"number", qint64{account.account}},
                                {"name", stringOf(account.name)},
                                {"role", nameIn(kRoleNames, account.standing.role)},
                                {"online", account.online},
                                {"allowed", account.allowed},
                                {"muted", account.standing.muted},
                                {"banned", account.banned},
                                {"seconds_away", account.online ? 0 : qint64{account.secondsAway}}};
    if (outcome.verb == Verb::List)
        json["accounts"] = accounts;
    return json;
}

} // namespace

AdminCommands::AdminCommands(CLI::App& app)
{
    const auto about = [&](const char* name, Verb verb, const char* help) -> CLI::App& {
        CLI::App& command = addOrder(app, name, verb, help);
        command.add_option("WHO", m_order.who, "A name, or a number such as '#12'")->required();
        return command;
    };
    const auto addReason = [&](CLI::App& command) {
        command.add_option("--reason", m_order.reason, "What they are told")->type_name("TEXT");
    };
    const auto addDays = [&](CLI::App& command, const char* help) {
        return command.add_option("--days", m_order.days, help)
            ->check(CLI::Range(1, 36500))
            ->type_name("N");
    };
    addOrder(app, "accounts", Verb::List, "List the accounts, with those who are online first")
        .add_option("PART", m_order.who, "Only those with this in their names");
    addReason(about("kick", Verb::Kick, "Send a player out. They may come back"));
    CLI::App& ban = about("ban", Verb::Ban, "Keep an account out, and new ones from its address");
    addReason(ban);
    addDays(ban, "By default, it lasts");
    about("unban", Verb::Unban, "End a ban");
    about("mute", Verb::Mute, "Stop a player's chat, whispers and changes of name");
    about("unmute", Verb::Unmute, "Let them speak again");
    about("allow", Verb::Allow, "Put an account on the allow-list");
    about("disallow", Verb::Disallow, "Take it off");
    add(app, "allow-list", "Let only those on the allow-list join, or anyone",
        [this](Sql& sql) {
            return giveOrder(sql, m_word == "on" ? Verb::Restrict : Verb::Unrestrict);
        })
        .add_option("STATE", m_word)
        ->transform(CLI::IsMember({"on", "off"}, CLI::ignore_case))
        ->required();
    addOrder(app, "invite", Verb::Invite,
             "Make an allowed account, and print the code to join with")
        .add_option("NAME", m_order.who)
        ->required();
    about("promote", Verb::Promote, "Make a player a moderator")
        .add_flag("--host", m_asHost,
                  "Make them a host, who can also travel anywhere and set the hour");
    about("demote", Verb::Demote, "Make them a player again");
    about("recover", Verb::Recover,
          "Print a new code for an account whose token is lost or stolen");
    addDays(
        addOrder(
            app, "prune", Verb::Prune,
            "Delete accounts that are long unused, unless they are banned, allowed or promoted"),
        "How long")
        ->required();
    add(app, "servers", "List the servers that are running",
        [this](Sql& sql) { return listServers(sql); });
    CLI::App& draining = add(app, "drain", "Have a server send its players to the others",
                             [this](Sql& sql) { return drain(sql); });
    draining.add_option("URL", m_word, "As 'servers' lists it")->required();
    draining.add_flag("--undo", m_undo, "Have it take players again");
}

CLI::App& AdminCommands::add(CLI::App& app, const char* name, const char* help,
                             std::function<Result<>(Sql&)> action)
{
    CLI::App& command = *app.add_subcommand(name, help)->fallthrough();
    command.callback([this, action = std::move(action)] { m_chosen = action; });
    command.add_flag("--json", m_json, "Print one JSON object");
    return command;
}

CLI::App& AdminCommands::addOrder(CLI::App& app, const char* name, Verb verb, const char* help)
{
    return add(app, name, help,
               [this, verb](Sql& sql) { return giveOrder(sql, m_asHost ? Verb::MakeHost : verb); });
}

std::expected<void, QString> AdminCommands::run(Sql& sql) const
{
    return attempt([&] { return m_chosen(sql); })
        .and_then([](Result<> done) { return done; })
        .transform_error(stringOf);
}

Result<> AdminCommands::giveOrder(Sql& sql, Verb verb) const
{
    const message::Order order{verb, plainLine(m_order.who, kLongestName).toStdString(),
                               plainLine(m_order.reason, kLongestLine).toStdString(), m_order.days};
    const OrderResult result = carryOut(sql, order, {}, AccountTable::kMostAccounts);
    const message::Outcome& outcome = result.outcome;
    if (!outcome.done)
        return std::unexpected(outcome.text);
    if (m_json) {
        std::cout << compactTextOf(jsonOf(result)) << '\n';
        return {};
    }
    printAccounts(result.accounts);
    std::cout << outcome.text;
    if (verb == Verb::List || verb == Verb::Allow || verb == Verb::Disallow)
        std::cout << (outcome.restricted ? " The allow-list is on." : " The allow-list is off.");
    std::cout << '\n' << (outcome.code.empty() ? "" : outcome.code + '\n');
    return {};
}

Result<> AdminCommands::listServers(Sql& sql) const
{
    QJsonArray all;
    for (const ServerEntry& server : liveServers(sql)) {
        // A server that is alone does not keep its count in the database.
        const int players =
            sql.row("SELECT count(*) FROM accounts WHERE server = $1", server.id).whole<int>(0);
        all << QJsonObject{{"url", server.address},
                           {"world", stringOf(server.world)},
                           {"players", players},
                           {"max_players", static_cast<int>(server.most)},
                           {"draining", server.draining}};
        if (!m_json)
            std::cout << formatted("{}  {} of {} players{}\n", server.address.toStdString(),
                                   players, server.most, server.draining ? ", draining" : "");
    }
    if (m_json)
        std::cout << compactTextOf(QJsonObject{{"servers", all}}) << '\n';
    else if (all.isEmpty())
        std::cout << "No server is running.\n";
    return {};
}

Result<> AdminCommands::drain(Sql& sql) const
{
    if (!sql.dialect().shared)
        return std::unexpected(
            "draining needs --database, and another server for the players to go to");
    const auto url = parseRoomUrl(stringOf(m_word));
    if (!url)
        return std::unexpected(url.error().toStdString());
    if (!setDraining(sql, url->toString(), !m_undo))
        return std::unexpected(
            formatted("no running server has the address {}; 'servers' lists them",
                      url->toString().toStdString()));
    const bool anyHasRoom = std::ranges::any_of(liveServers(sql), &ServerEntry::hasRoom);
    const char* said = m_undo ? "It takes players again."
                       : anyHasRoom
                           ? "It is sending its players to the others."
                           : "It takes no new players. Its own stay until another server has room.";
    std::cout << (m_json ? compactTextOf(QJsonObject{{"message", said}}) : said) << '\n';
    return {};
}

} // namespace sf
