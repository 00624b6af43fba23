#pragma once

#include "runtime/Commands.h"
#include "widgets/Table.h"

#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>

namespace sf {

/// A moderator's or a host's list of a room's accounts, and the orders that they can give about
/// them. It deletes itself when it is closed.
class AccountsDialog : public QDialog {
    Q_OBJECT

public:
    AccountsDialog(Commands commands, QWidget& window);

private:
    using Verb = message::Order::Verb;

    /// A button that gives one order, or the opposite where that one is in force.
    struct Switch {
        QPushButton* button;
        std::array<std::pair<Verb, QString>, 2> sides;
        std::function<bool(const message::Listed&)> inForce;
    };

    QLayout* makeAccountButtons();
    QLayout* makeRoomButtons();
    void act(Verb verb);
    void ask(const QString& title, const QString& text, Verb verb, const std::string& who);
    void give(const message::Order& order);
    void poll();
    void showAccounts();
    void fitButtons();
    const message::Listed* selected() const;

    Commands m_commands;
    const RoomNews& m_news = m_commands.runtime().news();
    int m_listings = m_news.listings();
    int m_outcomes = m_news.outcomes();
    std::vector<message::Listed> m_accounts;
    std::vector<Switch> m_switches;
    std::vector<QWidget*> m_forHosts;

    QLineEdit* m_search = new QLineEdit;
    Table* m_table;
    QCheckBox* m_restricted = new QCheckBox(tr("Only the allow-&list may join"));
    QLabel* m_count = new QLabel;
    QLabel* m_status = new QLabel;
    QTimer m_poll;
    QTimer m_listAgain;
};

} // namespace sf
