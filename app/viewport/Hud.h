#pragma once

#include <QObject>
#include <QProperty>
#include <QtQml/qqmlregistration.h>

namespace sf {

/// The values that the QML over the world shows. Assigning an equal value costs nothing.
class Hud : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The viewport owns it")
    Q_PROPERTY(bool shown READ default BINDABLE bindShown)
    Q_PROPERTY(QString clock READ default BINDABLE bindClock)
    Q_PROPERTY(QString notice READ default BINDABLE bindNotice)
    Q_PROPERTY(bool hintsShown READ default BINDABLE bindHintsShown)
    Q_PROPERTY(bool loading READ default BINDABLE bindLoading)
    Q_PROPERTY(QString title READ default BINDABLE bindTitle)
    Q_PROPERTY(QString loadingStep READ default BINDABLE bindLoadingStep)
    Q_PROPERTY(qreal progress READ default BINDABLE bindProgress)
    Q_PROPERTY(bool diagnosticsShown READ default BINDABLE bindDiagnosticsShown)
    Q_PROPERTY(QString diagnosticNames READ default BINDABLE bindDiagnosticNames)
    Q_PROPERTY(QString diagnosticValues READ default BINDABLE bindDiagnosticValues)

public:
    QProperty<bool> shown{true};
    QProperty<QString> clock;
    QProperty<QString> notice;
    QProperty<bool> hintsShown{true};

    QProperty<bool> loading{true};
    QProperty<QString> title;
    QProperty<QString> loadingStep;
    QProperty<qreal> progress;

    QProperty<bool> diagnosticsShown;
    QProperty<QString> diagnosticNames; ///< One on each line.
    QProperty<QString> diagnosticValues;

private:
    QBindable<bool> bindShown() { return &shown; }
    QBindable<QString> bindClock() { return &clock; }
    QBindable<QString> bindNotice() { return &notice; }
    QBindable<bool> bindHintsShown() { return &hintsShown; }
    QBindable<bool> bindLoading() { return &loading; }
    QBindable<QString> bindTitle() { return &title; }
    QBindable<QString> bindLoadingStep() { return &loadingStep; }
    QBindable<qreal> bindProgress() { return &progress; }
    QBindable<bool> bindDiagnosticsShown() { return &diagnosticsShown; }
    QBindable<QString> bindDiagnosticNames() { return &diagnosticNames; }
    QBindable<QString> bindDiagnosticValues() { return &diagnosticValues; }
};

} // namespace sf
