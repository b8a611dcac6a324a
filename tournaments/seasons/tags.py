from django import template

from tournaments.seasons.shown import in_points

register = template.Library()
register.filter(in_points)
