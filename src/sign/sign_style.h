/* Whether a sign is the fire's fuel, or stands above the fire. */
#pragma once

enum sign_style { SIGN_BURNING, SIGN_ABOVE }; /* The order is that of --sign's choices. */
