"""The real-time loop: runs any dialog over a link, within the time limits."""

from axefang.call.limits import Limits
from axefang.call.loop import Call

__all__ = ["Call", "Limits"]
