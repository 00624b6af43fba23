#pragma once

#include <QFormLayout>
#include <QInputDialog>
#include <QMessageBox>

namespace sf {

// Dialogs that delete themselves once they are closed.

/// Its text is plain.
QMessageBox* makeMessageBox(QWidget& parent, const QString& title, const QString& text = {});
QInputDialog* makeInputDialog(QWidget& parent, const QString& title, const QString& label);

struct FormDialog {
    QDialog* dialog;
    QFormLayout* form;
};

FormDialog makeFormDialog(QWidget& parent, const QString& title);

} // namespace sf
