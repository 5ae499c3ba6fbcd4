#include "model/lab/tune/minimise.h"

#include <nlopt.h>

#include <cmath>
#include <memory>

namespace soundcheck {
namespace {

struct Callback {
    const Minimisation& search;
    const std::function<double(std::span<const double>)>& function;
    nlopt_opt optimiser = nullptr;
    std::exception_ptr failure;

    static double call(unsigned count, const double* place, double* /*slope*/, void* data)
    {
        Callback& self = *static_cast<Callback*>(data);
        if (!self.failure && !(self.search.isSpent && self.search.isSpent())) {
            // An exception may not pass through the optimiser, which is C.
            try {
                return self.function({place, count});
            } catch (...) {
                self.failure = std::current_exception();
            }
        }
        nlopt_force_stop(self.optimiser);
        return HUGE_VALF;
    }
};

} // namespace

std::vector<double> minimise(const Minimisation& search,
                             const std::function<double(std::span<const double>)>& function)
{
    std::vector<double> place = search.start;
    const std::unique_ptr<nlopt_opt_s, void (*)(nlopt_opt)> optimiser(
        nlopt_create(search.steps.empty() ? NLOPT_GN_DIRECT_L : NLOPT_LN_SBPLX, place.size()),
        nlopt_destroy);
    Callback callback{search, function, optimiser.get()};
    nlopt_set_lower_bounds1(optimiser.get(), 0);
    nlopt_set_upper_bounds1(optimiser.get(), 1);
    nlopt_set_maxeval(optimiser.get(), search.mostCalls);
    nlopt_set_min_objective(optimiser.get(), &Callback::call, &callback);
    if (!search.steps.empty()) {
        nlopt_set_initial_step(optimiser.get(), search.steps.data());
        nlopt_set_xtol_abs(optimiser.get(), search.tolerances.data());
    }
    double least = 0;
    nlopt_optimize(optimiser.get(), place.data(), &least);
    if (callback.failure) {
        std::rethrow_exception(callback.failure);
    }
    return place;
}

} // namespace soundcheck
