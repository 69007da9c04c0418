# How a search that labels states knows that it has found its nearest goal, or all of its goals.

from ...base.layout cimport ANY_POSE, State
from ..query cimport Query
from ..workspace cimport Workspace
from .edges cimport Label
from .entries cimport NO_ENTRY, Entry, entry_of
from .label_table cimport Labels, label_of


cdef inline bint seeks_nearest_goal(const Query* query) noexcept nogil:
    return query.goal_count > 0 and not query.every_goal


cdef inline Entry nearest_pose(const Workspace* space, const Labels* labels, State state) noexcept nogil:
    """Return the entry of a state. For ANY_POSE, it is that of the first pose with the least label."""
    if state.pose != ANY_POSE:
        return entry_of(space, state)
    cdef Entry best = entry_of(space, State(state.row, state.col, 0))
    cdef Entry entry
    cdef int pose
    for pose in range(1, space.mover.poses):
        entry = entry_of(space, State(state.row, state.col, pose))
        if label_of(labels, entry) < label_of(labels, best):
            best = entry
    return best


cdef inline Label nearest_goal_label(const Labels* labels) noexcept nogil:
    return labels.unreached if labels.goal == NO_ENTRY else label_of(labels, labels.goal)


cdef inline void offer_goal(Labels* labels, Entry goal) noexcept nogil:
    """Keep a goal if it is nearer than every goal that was offered before."""
    if label_of(labels, goal) < nearest_goal_label(labels):
        labels.goal = goal


cdef inline bint goals_are_final(const Workspace* space, const Query* query, Labels* labels,
                                 Label bound) noexcept nogil:
    """Return whether the search may stop, given that no route which it has yet to find costs less than `bound`."""
    if seeks_nearest_goal(query):
        return nearest_goal_label(labels) <= bound
    if query.goal_count == 0:
        return False
    while labels.goals_done < query.goal_count:
        if label_of(labels, nearest_pose(space, labels, query.goals[labels.goals_done])) > bound:
            return False
        labels.goals_done += 1
    return True
