#include "host/parallel.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "host/process.hpp"

namespace rocmprobe {
namespace {

struct ParallelJob {
  const std::function<void(std::size_t)>& work;
  std::size_t count = 0;  // after a failure, the number that failed
  int depth = 0;          // how many jobs it is inside
  std::size_t next = 0;
  std::size_t running = 0;
  std::exception_ptr failure = nullptr;
};

thread_local int job_depth = 0;

class ThreadPool {
 public:
  ThreadPool() {
    try {
      while (threads_.size() + 1 < core_count()) threads_.emplace_back([this] { serve(); });
    } catch (const std::system_error&) {  // a container may limit threads, and fewer will do
    }
  }

  ~ThreadPool() {
    {
      const std::lock_guard<std::mutex> lock(mutex_);
      is_closing_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  void run(ParallelJob& job) {
    std::unique_lock<std::mutex> lock(mutex_);
    jobs_.push_back(&job);
    changed_.notify_all();
    while (job.next < job.count) step(job, lock);
    // Helping only with deeper jobs bounds what one thread has open at once.
    while (job.running > 0) help_or_wait(job.depth + 1, lock);
    jobs_.erase(std::find(jobs_.begin(), jobs_.end(), &job));
  }

 private:
  void serve() {
    std::unique_lock<std::mutex> lock(mutex_);
    while (!is_closing_) help_or_wait(0, lock);
  }

  void help_or_wait(int least_depth, std::unique_lock<std::mutex>& lock) {
    const auto has_work = [least_depth](const ParallelJob* job) {
      return job->depth >= least_depth && job->next < job->count;
    };
    const auto job = std::find_if(jobs_.begin(), jobs_.end(), has_work);
    if (job == jobs_.end()) return changed_.wait(lock);
    step(**job, lock);
  }

  void step(ParallelJob& job, std::unique_lock<std::mutex>& lock) {
    const std::size_t number = job.next++;
    ++job.running;
    lock.unlock();
    const int outer_depth = job_depth;
    job_depth = job.depth + 1;
    std::exception_ptr failure;
    try {
      job.work(number);
    } catch (...) {
      failure = std::current_exception();
    }
    job_depth = outer_depth;
    lock.lock();
    if (failure && number < job.count) {
      job.count = number;
      job.failure = failure;
    }
    if (--job.running == 0 && job.next >= job.count) changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<ParallelJob*> jobs_;
  std::vector<std::thread> threads_;
  bool is_closing_ = false;
};

}  // namespace

std::size_t core_count() { return std::min<std::size_t>(usable_processors(), 16); }

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count == 1) work(0);
  if (count <= 1) return;
  static ThreadPool pool;
  ParallelJob job{work, count, job_depth};
  pool.run(job);
  if (job.failure) std::rethrow_exception(job.failure);
}

}  // namespace rocmprobe
