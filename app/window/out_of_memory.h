#pragma once

#include <QApplication>

namespace soundcheck {

/// Memory can run out where nothing may catch it, as in a destructor. From now on that ends the
/// program with a message and exit code 2, rather than with an abort.
void explainFatalLackOfMemory();

/// An application that outlives an action for which there was not enough memory, and says so.
class Application final : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override;

private:
    void explainLackOfMemory();

    bool m_isExplaining = false;
};

} // namespace soundcheck
