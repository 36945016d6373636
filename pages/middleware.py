from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from accounts.locks import ROWS_GONE, Closed
from accounts.models import Coach


class DeletedMeanwhileMiddleware(MiddlewareMixin):
    """Answers a request that a deletion overtook, such as one from the coach's other tab."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, ROWS_GONE):
            return None
        still_open = Coach.objects.filter(pk=request.user.pk or 0, closed_at=None)
        if request.user.is_authenticated and not still_open.exists():
            messages.info(request, "Your account is deleted.")
        elif isinstance(error, Closed):
            messages.info(request, "That agent has just been deleted, so nothing was done.")
        else:
            return None
        return redirect("home")
