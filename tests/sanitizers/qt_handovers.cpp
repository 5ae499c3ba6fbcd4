// Linked into every program of the thread sanitizer's build, and of no other.
//
// Debian's Qt is not instrumented, so the sanitizer cannot see the locks with which Qt hands work
// from one thread to another, and would report each hand-over as a race. These stand in front of
// the four Qt functions that do so for us, and declare the order that each one promises. They
// order nothing else, so a real race is still reported.

#include <QFutureInterface>
#include <QObject>
#include <QThreadPool>

#include <dlfcn.h>

#include <functional>

extern "C" void __tsan_acquire(void* address);
extern "C" void __tsan_release(void* address);

namespace {

template <typename Function>
Function* qtFunction(const char* symbol)
{
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

/// Calls a queued functor on the receiver's thread, after what its sender did before queueing it.
class QueuedCall : public QtPrivate::QSlotObjectBase {
public:
    explicit QueuedCall(QSlotObjectBase* functor) : QSlotObjectBase(&operate), m_functor(functor) {}

private:
    static void operate(int operation, QSlotObjectBase* base, QObject* receiver, void** arguments,
                        bool* /*same*/)
    {
        __tsan_acquire(base);
        auto* self = static_cast<QueuedCall*>(base);
        if (operation == Call) {
            self->m_functor->call(receiver, arguments);
            __tsan_release(base); // The sender may hold the last reference, and so destroy it.
        } else if (operation == Destroy) {
            self->m_functor->destroyIfLastRef();
            delete self;
        }
    }

    QSlotObjectBase* m_functor;
};

class PooledWork : public QRunnable {
public:
    PooledWork(QThreadPool* pool, std::function<void()> work)
        : m_pool(pool),
          m_work(std::move(work))
    {
    }

    void run() override
    {
        __tsan_acquire(this);
        if (m_pool->maxThreadCount() == 1) {
            __tsan_acquire(m_pool); // Such a pool is a queue: its work follows the work before.
        }
        m_work();
        m_work = nullptr;
        __tsan_release(m_pool);
    }

private:
    QThreadPool* m_pool;
    std::function<void()> m_work;
};

} // namespace

bool QMetaObject::invokeMethodImpl(QObject* object, QtPrivate::QSlotObjectBase* slot,
                                   Qt::ConnectionType type, void* ret)
{
    static const auto invoke =
        qtFunction<bool(QObject*, QtPrivate::QSlotObjectBase*, Qt::ConnectionType, void*)>(
            "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBase"
            "EN2Qt14ConnectionTypeEPv");
    auto* call = new QueuedCall(slot);
    __tsan_release(call);
    return invoke(object, call, type, ret);
}

void QThreadPool::start(std::function<void()> functionToRun, int priority)
{
    auto* work = new PooledWork(this, std::move(functionToRun));
    __tsan_release(work);
    start(work, priority);
}

bool QThreadPool::waitForDone(int msecs)
{
    static const auto wait = qtFunction<bool(QThreadPool*, int)>("_ZN11QThreadPool11waitForDoneEi");
    const bool done = wait(this, msecs);
    if (done) {
        __tsan_acquire(this);
    }
    return done;
}

// Whoever lets go of a future last destroys its results, after all the others have let go.
bool QFutureInterfaceBase::derefT() const noexcept
{
    static const auto deref =
        qtFunction<bool(const QFutureInterfaceBase*)>("_ZNK20QFutureInterfaceBase6derefTEv");
    void* results = const_cast<QtPrivate::ResultStoreBase*>(&resultStoreBase());
    __tsan_release(results);
    const bool isStillShared = deref(this);
    if (!isStillShared) {
        __tsan_acquire(results);
    }
    return isStillShared;
}
