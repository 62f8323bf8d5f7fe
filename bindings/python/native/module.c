/* The module taquin._native. taquin/_native.pyi gives the contract of each function. */
#include "call.h"

#include "api/array.h"

#include <stdlib.h>

/* Checking so many cells takes about as long as starting a thread. */
enum { CHECKED_CELLS_PER_THREAD = 1 << 16 };

/* A stopped search still finishes its answer. With more steps than these, that takes longer than a
 * user should wait after Ctrl-C, and starting a thread costs nothing beside it. */
enum { MAX_ATTENDED_STEPS = 100000 };

static PyObject *native_call(PyObject *module, PyObject *arguments) {
    (void)module;
    int is_main_thread = 0;
    const char *route = NULL;
    const char *json = NULL;
    if (!PyArg_ParseTuple(arguments, "pss", &is_main_thread, &route, &json)) return NULL;
    const struct api_operation *operation = api_operation_named(route);
    if (!operation) return PyErr_Format(PyExc_KeyError, "%s", route);
    struct call *call = call_begin(is_main_thread, 0);
    if (!call) return NULL;
    struct api_request *request =
        api_call_read(&call->service->api, operation, span_of(json), &call->budget, &call->answer);
    if (request && request->size.steps > MAX_ATTENDED_STEPS)
        call_run_apart(call, request);
    else if (request)
        call->answer = api_call_finish(request, &call->budget, NULL);
    return call_end(call);
}

static PyObject *native_load_table(PyObject *module, PyObject *arguments) {
    (void)module;
    int is_main_thread = 0;
    const char *name = NULL;
    if (!PyArg_ParseTuple(arguments, "pz", &is_main_thread, &name)) return NULL;
    struct call *call = call_begin(is_main_thread, 0);
    if (!call) return NULL;
    call->answer = api_load_table(&call->service->api, name, &call->budget);
    return call_end(call);
}

/* ---- Arrays ---------------------------------------------------------------------------------- */

static void check_boards(void *job, const taquin_budget *budget) {
    api_array_check(job, budget);
}

static void solve_boards(void *job, const taquin_budget *budget) {
    api_array_solve(job, budget);
}

/* Sets *index if a board is at fault. */
static struct api_answer answer_array(struct call *call, const char *json,
                                      const struct api_array *boards,
                                      enum api_array_question question, void *answers,
                                      size_t *index) {
    struct api_problem problem;
    struct api_array_job *job =
        api_array_open(&call->service->api, span_of(json), boards, question, answers, &problem);
    if (!job) return api_refuse(&problem);
    size_t cells = boards->shape[0] * boards->shape[1] * boards->shape[2];
    call_spread(call, 1 + cells / CHECKED_CELLS_PER_THREAD, check_boards, job);
    call_spread(call, boards->shape[0], solve_boards, job);
    return api_array_close(job, index, &problem) ? api_agree() : api_refuse(&problem);
}

static PyObject *native_solve_array(PyObject *module, PyObject *arguments) {
    (void)module;
    int is_main_thread = 0;
    int workers = 0;
    int wants_moves = 0;
    int is_signed = 0;
    const char *json = NULL;
    PyObject *array = NULL;
    Py_buffer answers;
    if (!PyArg_ParseTuple(arguments, "pisOppw*", &is_main_thread, &workers, &json, &array,
                          &is_signed, &wants_moves, &answers))
        return NULL;
    Py_buffer view = {0};
    bool has_view = PyObject_GetBuffer(array, &view, PyBUF_STRIDES) == 0;
    struct call *call = has_view ? call_begin(is_main_thread, workers) : NULL;
    size_t index = SIZE_MAX;
    if (call) {
        struct api_array boards = {
            .data = view.buf, .item_bytes = (size_t)view.itemsize, .is_signed = is_signed};
        for (int axis = 0; axis < view.ndim && axis < 3; axis++) {
            boards.shape[axis] = (size_t)view.shape[axis];
            boards.strides[axis] = view.strides[axis];
        }
        enum api_array_question question = wants_moves ? API_ARRAY_BEST_MOVES : API_ARRAY_DISTANCES;
        call->answer = answer_array(call, json, &boards, question, answers.buf, &index);
    }
    PyObject *text = call ? call_end(call) : NULL;
    PyBuffer_Release(&view);
    PyBuffer_Release(&answers);
    if (!text) return NULL;
    return index == SIZE_MAX ? Py_BuildValue("NO", text, Py_None)
                             : Py_BuildValue("Nn", text, (Py_ssize_t)index);
}

static PyObject *native_deal_array(PyObject *module, PyObject *arguments) {
    (void)module;
    int is_main_thread = 0;
    int workers = 0;
    const char *json = NULL;
    Py_buffer labels;
    if (!PyArg_ParseTuple(arguments, "pisw*", &is_main_thread, &workers, &json, &labels))
        return NULL;
    struct call *call = call_begin(is_main_thread, workers);
    struct api_labels room = {labels.buf, (size_t)labels.len / sizeof(int64_t)};
    size_t count = 0;
    if (call)
        call->answer =
            api_array_deal(&call->service->api, span_of(json), room, &count, &call->budget);
    PyObject *text = call ? call_end(call) : NULL;
    PyBuffer_Release(&labels);
    return text ? Py_BuildValue("Nn", text, (Py_ssize_t)count) : NULL;
}

/* ---- The module ------------------------------------------------------------------------------ */

static PyMethodDef methods[] = {{"call", native_call, METH_VARARGS, NULL},
                                {"load_table", native_load_table, METH_VARARGS, NULL},
                                {"solve_array", native_solve_array, METH_VARARGS, NULL},
                                {"deal_array", native_deal_array, METH_VARARGS, NULL},
                                {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "taquin._native", .m_size = -1,
                                 .m_methods = methods};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    taquin_error error;
    if (!taquin_cpu_check(&error)) return PyErr_Format(PyExc_ImportError, "%s", error.message);
    if (!service_survive_forks()) return PyErr_NoMemory();
    PyObject *module = PyModule_Create(&definition);
    if (!module) return NULL;
    if (PyModule_AddStringConstant(module, "VERSION", taquin_version()) == 0 &&
        PyModule_AddIntConstant(module, "UNSOLVABLE", API_ARRAY_UNSOLVABLE) == 0 &&
        PyModule_AddIntConstant(module, "UNDECIDED", API_ARRAY_UNDECIDED) == 0)
        return module;
    Py_DECREF(module);
    return NULL;
}
