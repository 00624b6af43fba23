#include "play/RoomDialogs.h"

#include "session/Session.h"
#include "widgets/Dialogs.h"
#include "widgets/Theme.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QSpinBox>

namespace sf {
namespace {

using Attempt = std::function<std::expected<void, QString>(const QString& password)>;

/// Adds the password, the buttons and a place for an error, and opens the dialog.
void offer(FormDialog asking, const QString& verb, const QString& passwordHint,
           const Attempt& attempt, QLineEdit* code = nullptr)
{
    const auto [dialog, form] = asking;
    auto* password = new QLineEdit;
    password->setEchoMode(QLineEdit::Password);
    password->setMaxLength(kLongestPassword);
    password->setPlaceholderText(passwordHint);
    form->addRow(tr("&Password"), password);
    if (code)
        form->addRow(tr("&Code"), code);

    auto* error = new QLabel;
    error->setTextFormat(Qt::PlainText);
    error->setWordWrap(true);
    error->setStyleSheet("color: " + theme().budget.name());
    form->addRow(error);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(verb, QDialogButtonBox::AcceptRole)->setDefault(true);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=] {
        const std::expected<void, QString> outcome = attempt(password->text());
        if (outcome)
            return dialog->accept();
        error->setText(capitalised(outcome.error()) + '.');
        dialog->adjustSize();
    });
    dialog->open();
}

} // namespace

void askToHost(Session& session, QWidget& window)
{
    const FormDialog asking = makeFormDialog(window, tr("Host a room"));
    auto* computer = new QRadioButton(tr("This &computer"));
    auto* network = new QRadioButton(tr("My &network"));
    computer->setChecked(true);
    asking.form->addRow(tr("Open to"), computer);
    asking.form->addRow(" ", network);
    auto* port = new QSpinBox;
    port->setRange(1024, 65535);
    port->setValue(kUsualPort);
    asking.form->addRow(tr("P&ort"), port);
    offer(asking, tr("Host"), tr("None: anyone may join"),
          [&session, network, port](const QString& password) {
              return session.host(
                  {network->isChecked() ? QHostAddress::AnyIPv4 : QHostAddress::LocalHost,
                   static_cast<quint16>(port->value()), password});
          });
}

void askToJoin(Session& session, QWidget& window)
{
    const FormDialog asking = makeFormDialog(window, tr("Join a room"));
    auto* address = new QLineEdit(session.lastJoined().toString());
    address->setPlaceholderText(QString("ws://192.168.1.20:%1").arg(kUsualPort));
    address->selectAll();
    asking.form->addRow(tr("&Address"), address);
    auto* code = new QLineEdit;
    code->setPlaceholderText(tr("If the host has given you one"));
    const auto join = [&session, address, code](const QString& password) {
        return parseRoomUrl(address->text()).and_then([&](const QUrl& url) {
            return parseCode(code->text()).transform([&](const QString& given) {
                session.join({.url = url, .password = password, .code = given});
            });
        });
    };
    offer(asking, tr("Join"), tr("If the room has one"), join, code);
}

} // namespace sf
